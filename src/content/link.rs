//! What the address of the site can ask for. A link names only what is built in, and never a file.

use std::{collections::BTreeMap, fmt};

use super::{
    Choices, Library, Problems, Start, nearest, normalise,
    problem::{shortened, unknown},
    recipe,
    save::Saved,
};
use crate::{
    ai::{Player, Seats},
    rules::{campaign, setup::Ruleset},
};

const KEYS: [&str; 10] = ["battle", "range", "tour", "ruleset", "gun", "seed", "players", "set", "stack", "gun-stack"];

#[derive(Clone, Debug, PartialEq)]
pub enum Link {
    Game(Box<GameLink>),
    /// With the id of a gun.
    Range(String),
    Tour,
}

/// A battle or a campaign, from its beginning.
#[derive(Clone, Debug, PartialEq)]
pub struct GameLink {
    battle: String,
    choices: Choices,
    /// Without one, it is different each time.
    seed: Option<u64>,
    players: Seats,
}

fn usual_players() -> Seats {
    Seats::new(Player::Human, Player::Regular)
}

fn built_in<'a>(what: &str, name: &str, ids: impl Iterator<Item = &'a String> + Clone) -> Result<String, String> {
    let id = normalise(name);
    if ids.clone().any(|it| *it == id) { Ok(id) } else { Err(unknown(what, name, ids.map(String::as_str))) }
}

/// The values of the keys that are given once, and all the settings.
type Terms = (BTreeMap<String, String>, Vec<(String, String)>);

fn terms_of(query: &str) -> Result<Terms, String> {
    let (mut values, mut settings) = Terms::default();
    // A link that is copied from a page's source has its ampersands escaped.
    for (key, value) in form_urlencoded::parse(query.replace("&amp;", "&").as_bytes()) {
        let key = normalise(&key);
        let value = value.trim();
        if key == "set" {
            let (option, value) = value.split_once('=').ok_or("write a setting as set=KEY=VALUE")?;
            settings.push((option.into(), value.into()));
        } else if KEYS.contains(&&*key) {
            if values.insert(key.clone(), value.into()).is_some_and(|earlier| earlier != value) {
                return Err(format!("it gives `{key}` twice"));
            }
        // Sites that pass a link on add keys of their own.
        } else if nearest(&key, &KEYS).is_some() {
            return Err(unknown("key", &key, KEYS));
        }
    }
    Ok((values, settings))
}

impl Link {
    /// There is none in an address that asks for nothing.
    pub fn read(query: &str) -> Result<Option<Self>, String> {
        let library = Library::built_in();
        let (mut values, mut settings) = terms_of(query)?;
        let gun = |name: &str| built_in("gun", name, library.guns.keys());
        let link = if let Some(battle) = values.remove("battle") {
            let battle = built_in("battle", &battle, library.scenarios.keys().chain(library.campaigns.keys()))?;
            let ruleset = |name: String| built_in("ruleset", &name, library.rulesets.keys());
            let choices = Choices {
                ruleset: values.remove("ruleset").map(ruleset).transpose()?,
                gun: values.remove("gun").map(|name| gun(&name)).transpose()?,
                options: std::mem::take(&mut settings),
                stack: values.remove("stack").unwrap_or_default(),
                gun_stack: values.remove("gun-stack").unwrap_or_default(),
            };
            let number = |seed: String| {
                seed.parse().map_err(|_| format!("the seed must be a whole number, and not `{}`", shortened(&seed)))
            };
            let seed = values.remove("seed").map(number).transpose()?;
            let players =
                values.remove("players").map_or_else(|| Ok(usual_players()), |names| shortened(&names).parse())?;
            Some(Link::Game(Box::new(GameLink { battle, choices, seed, players })))
        } else if let Some(named) = values.remove("range") {
            let name = if named.is_empty() { values.remove("gun").unwrap_or("path".into()) } else { named };
            Some(Link::Range(gun(&name)?))
        } else {
            values.remove("tour").map(|_| Link::Tour)
        };
        match (values.into_keys().chain((!settings.is_empty()).then(|| "set".into())).next(), link) {
            (None, link) => Ok(link),
            (Some(key), None) => Err(format!("it gives `{key}`, but no `battle`")),
            (Some(key), Some(_)) => Err(format!("`{key}` does not go with the rest of it")),
        }
    }

    pub fn to_range(gun: &str) -> Option<Self> {
        Library::built_in().guns.contains_key(gun).then(|| Link::Range(gun.into()))
    }

    /// There is none unless what is built in leads to just this game.
    pub fn to_game(game: &Saved) -> Option<Self> {
        let library = Library::built_in();
        let mut choices = Choices::default();
        let (battle, seed, start) = match game {
            Saved::Battle(save) => {
                let setup = save.record.opening().setup;
                let (cards, for_guns) = setup.stacks();
                choices.stack = with_commas(cards);
                choices.gun_stack = with_commas(for_guns);
                (setup.scenario.id.clone(), save.record.battle().seed(), Start::Fresh(setup))
            }
            Saved::Campaign(save) => {
                let theatre = save.campaign.situation().theatre.clone();
                let rules = Box::new(save.campaign.rules().clone());
                (theatre.id.clone(), save.campaign.seed(), Start::FreshCampaign(theatre, rules))
            }
        };
        let players = Seats { sides: game.players().sides, ..usual_players() };
        let seed = (!game.players().is_honest).then_some(seed);
        let is_built_in = library.scenarios.contains_key(&battle) || library.campaigns.contains_key(&battle);
        is_built_in.then_some(())?;

        // It names only what is not the battle's own choice.
        let wanted = start.rules();
        let rules_with = |ruleset: &Option<String>| {
            library.start(&battle, &Choices { ruleset: ruleset.clone(), ..Choices::default() }).map(|it| it.rules())
        };
        choices.ruleset = Some(wanted.ruleset.id.clone()).filter(|id| library.rulesets.contains_key(id));
        let usual = rules_with(&choices.ruleset).ok()?;
        choices.ruleset.take_if(|id| rules_with(&None).is_ok_and(|own| own.ruleset.id == *id));
        let gun = &wanted.guns.usual.id;
        choices.gun = (usual.guns != wanted.guns && library.guns.contains_key(gun)).then(|| gun.clone());
        let already = settings_of(&usual.ruleset);
        choices.options = settings_of(&wanted.ruleset).into_iter().filter(|it| !already.contains(it)).collect();

        let is_the_same = match (library.start(&battle, &choices).ok()?, start) {
            (Start::Fresh(made), Start::Fresh(setup)) => made == setup,
            (Start::FreshCampaign(made, rules), Start::FreshCampaign(theatre, _)) => {
                made == theatre && *rules == wanted
            }
            _ => false,
        };
        is_the_same.then(|| Link::Game(Box::new(GameLink { battle, choices, seed, players })))
    }
}

fn with_commas(cards: &[impl ToString]) -> String {
    cards.iter().map(ToString::to_string).collect::<Vec<_>>().join(",")
}

fn settings_of(ruleset: &Ruleset) -> Vec<(String, String)> {
    let specs = ruleset.sequence.all_options().chain(campaign::all_options());
    let stated = specs.filter(|spec| ruleset.options.is_set(spec));
    let figures = recipe::figures(ruleset).into_iter().map(|figure| (figure.key, figure.value.to_string()));
    stated.map(|spec| (spec.key.into(), ruleset.options.get(spec).to_string())).chain(figures).collect()
}

impl GameLink {
    pub fn game(&self, fresh_seed: u64) -> Result<Saved, String> {
        // Where a problem comes from is a flag of the command line, which means nothing here.
        let causes = |problems: Problems| problems.0.into_iter().map(|it| it.cause).collect::<Vec<_>>().join("\n");
        let start = Library::built_in().start(&self.battle, &self.choices).map_err(causes)?;
        Ok(start.game(self.players.clone(), self.seed.unwrap_or(fresh_seed), true))
    }
}

/// As it follows the `?`.
impl fmt::Display for Link {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let GameLink { battle, choices, seed, players } = match self {
            Link::Game(game) => &**game,
            Link::Range(gun) => return write!(f, "range={gun}"),
            Link::Tour => return f.write_str("tour"),
        };
        let players = Some(players).filter(|&it| *it != usual_players());
        let values = [
            ("battle", battle.clone()),
            ("ruleset", choices.ruleset.clone().unwrap_or_default()),
            ("gun", choices.gun.clone().unwrap_or_default()),
            ("seed", seed.map(|seed| seed.to_string()).unwrap_or_default()),
            ("players", players.map(|it| it.sides.0.map(Player::name).join(",")).unwrap_or_default()),
            ("stack", choices.stack.clone()),
            ("gun-stack", choices.gun_stack.clone()),
        ];
        let settings = choices.options.iter().map(|(key, value)| ("set", format!("{key}={value}")));
        let terms = values.into_iter().filter(|(_, value)| !value.is_empty()).chain(settings);
        f.write_str(&form_urlencoded::Serializer::new(String::new()).extend_pairs(terms).finish())
    }
}
