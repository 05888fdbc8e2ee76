//! How a player's choices become a battle or a campaign.

use std::sync::Arc;

use super::{
    Document, Library, Problems, RulesetFile, ScenarioFile,
    campaign::CampaignFile,
    gun::is_too_large,
    library::open,
    limits, normalise, recipe,
    ruleset::parse_option,
    save::{CampaignSave, Save, Saved},
    stack,
};
use crate::{
    ai::Seats,
    rules::{
        campaign::{self, Campaign, Theatre},
        gun::{self, Arsenal, Gun},
        options::{BASE_RULES, OptionSpec, Options},
        record::Record,
        setup::{BattleRules, FIRE, Ruleset, Scenario, SequenceId, Setup, UnitType},
        side::PerSide,
    },
};

/// What to change from a scenario's or a campaign's own defaults. A ruleset or gun is an id or a path.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Choices {
    pub ruleset: Option<String>,
    pub gun: Option<String>,
    pub options: Vec<(String, String)>,
    /// The first cards to be turned, and the first to be laid by guns, with commas between.
    pub stack: String,
    pub gun_stack: String,
}

impl Choices {
    pub fn classic() -> Self {
        Self { options: vec![(BASE_RULES.key.into(), "classic".into())], ..Self::default() }
    }

    /// The key is `ruleset`, `gun` or an option's.
    pub fn with(mut self, key: &str, value: &str) -> Self {
        match key {
            "ruleset" => self.ruleset = Some(value.into()),
            "gun" => self.gun = Some(value.into()),
            key => self.options.push((key.into(), value.into())),
        }
        self
    }

    pub fn with_all(self, changes: &[(String, String)]) -> Self {
        changes.iter().fold(self, |choices, (key, value)| choices.with(key, value))
    }
}

#[derive(Clone)]
pub enum Start {
    Fresh(Arc<Setup>),
    Saved(Box<Save>),
    FreshCampaign(Arc<Theatre>, Box<BattleRules>),
    SavedCampaign(Box<CampaignSave>),
}

impl Start {
    /// The game that it starts. A save takes the seed only if its own luck is not to be kept.
    pub fn game(&self, players: Seats, seed: u64, keeps_saved_luck: bool) -> Saved {
        let battle = |record| Saved::Battle(Box::new(Save { players: players.clone(), record }));
        let campaign = |it| Saved::Campaign(Box::new(CampaignSave::new(players.clone(), it)));
        match self {
            Start::Fresh(setup) => battle(Record::new(setup.clone(), seed)),
            Start::Saved(save) => {
                battle(if keeps_saved_luck { save.record.clone() } else { save.record.with_other_luck(seed) })
            }
            Start::FreshCampaign(theatre, rules) => campaign(Campaign::new(theatre.clone(), (**rules).clone(), seed)),
            Start::SavedCampaign(save) => {
                campaign(if keeps_saved_luck { save.campaign.clone() } else { save.campaign.with_other_luck(seed) })
            }
        }
    }

    /// Its title, and the names of its sides.
    pub fn billing(&self) -> (String, PerSide<String>) {
        let battle = |it: &Scenario| (it.title.clone(), PerSide::from_fn(|side| it.armies[side].name.clone()));
        let campaign = |it: &Theatre| (it.title.clone(), PerSide::from_fn(|side| it.nations[side].name.clone()));
        match self {
            Start::Fresh(setup) => battle(&setup.scenario),
            Start::Saved(save) => battle(save.record.battle().position().scenario()),
            Start::FreshCampaign(theatre, _) => campaign(theatre),
            Start::SavedCampaign(save) => campaign(&save.campaign.situation().theatre),
        }
    }

    pub fn uniforms(&self) -> PerSide<String> {
        let battle = |it: &Scenario| PerSide::from_fn(|side| it.armies[side].uniform.clone());
        let campaign = |it: &Theatre| PerSide::from_fn(|side| it.nations[side].uniform.clone());
        match self {
            Start::Fresh(setup) => battle(&setup.scenario),
            Start::Saved(save) => battle(save.record.battle().position().scenario()),
            Start::FreshCampaign(theatre, _) => campaign(theatre),
            Start::SavedCampaign(save) => campaign(&save.campaign.situation().theatre),
        }
    }

    pub fn is_a_campaign(&self) -> bool {
        matches!(self, Start::FreshCampaign(..) | Start::SavedCampaign(_))
    }

    /// Of a battle that has yet to begin.
    pub fn setup(&self) -> Option<&Setup> {
        if let Start::Fresh(setup) = self { Some(setup) } else { None }
    }

    pub fn rules(&self) -> BattleRules {
        match self {
            Start::Fresh(setup) => setup.rules(),
            Start::Saved(save) => save.record.battle().position().setup.rules(),
            Start::FreshCampaign(_, rules) => (**rules).clone(),
            Start::SavedCampaign(save) => save.campaign.rules().clone(),
        }
    }

    /// One of the choices that it was made with, in words.
    pub fn describe(&self, key: &str, value: &str) -> String {
        let BattleRules { ruleset, guns, .. } = self.rules();
        let mut options = ruleset.sequence.all_options().chain(campaign::all_options());
        let figure = || recipe::figures(&ruleset).into_iter().find(|it| it.key == key).map(|it| it.name);
        match (key, options.find(|spec| spec.key == key).map(|spec| spec.name.into()).or_else(figure)) {
            ("ruleset", _) => ruleset.name,
            ("gun", _) => guns.usual.name,
            (_, name) => format!("{} = {}", name.as_deref().unwrap_or(key), value.replace('-', " ")),
        }
    }

    /// What a player should know before playing it.
    pub fn warnings(&self) -> Vec<String> {
        match self {
            Start::Fresh(setup) => setup.warnings(),
            Start::FreshCampaign(theatre, rules) => Campaign::new(theatre.clone(), (**rules).clone(), 0).warnings(),
            Start::Saved(_) | Start::SavedCampaign(_) => Vec::new(),
        }
    }

    pub fn saved_players(&self) -> Option<&Seats> {
        match self {
            Start::Saved(save) => Some(&save.players),
            Start::SavedCampaign(save) => Some(&save.players),
            Start::Fresh(_) | Start::FreshCampaign(..) => None,
        }
    }
}

impl Library {
    /// `what` is a built-in id, or the path of a scenario, a campaign or a save.
    pub fn start(&self, what: &str, choices: &Choices) -> Result<Start, Problems> {
        let id = normalise(what);
        let document = match (self.scenarios.get(&id), self.campaigns.get(&id)) {
            (Some(file), _) => Document::Scenario(Box::new(file.clone())),
            (_, Some(file)) => Document::Campaign(Box::new(file.clone())),
            _ => open("battle", what, self.scenarios.keys().chain(self.campaigns.keys()))?,
        };
        self.start_from(what, &document, choices)
    }

    /// `what` is the document's name in a message.
    pub fn start_from(&self, what: &str, document: &Document, choices: &Choices) -> Result<Start, Problems> {
        match document {
            Document::Scenario(file) => self.set_up(file, choices).map(Start::Fresh),
            Document::Campaign(file) => self
                .set_up_campaign(file, choices)
                .map(|(theatre, rules)| Start::FreshCampaign(theatre, Box::new(rules))),
            Document::Save(_) | Document::CampaignSave(_) if *choices != Choices::default() => {
                Err(Problems::one(what, "a save keeps its own rules; leave out --ruleset, --gun, --set and any stack"))
            }
            Document::Save(save) => Ok(Start::Saved(save.clone())),
            Document::CampaignSave(save) => Ok(Start::SavedCampaign(save.clone())),
            other => Err(Problems::one(
                what,
                format!("is a {}, but a scenario, a campaign or a save is needed here", other.kind()),
            )),
        }
    }

    /// A gun on its own, with settings for the options that change guns.
    pub fn gun_with(&self, name: &str, settings: &[(String, String)]) -> Result<Gun, Problems> {
        let mut options = Options::default();
        apply_settings(&mut options, &gun::OPTIONS.iter().collect::<Vec<_>>(), settings)?;
        within_limits(&self.gun(name)?, &options)
    }

    /// A ruleset with its guns and special cards. Settings for any of `others` go among its options too.
    pub fn battle_rules<'a>(
        &self,
        usual: (&str, Option<&str>),
        types: impl Iterator<Item = &'a UnitType>,
        stated: &[(SequenceId, Options)],
        others: &'static [OptionSpec],
        choices: &Choices,
    ) -> Result<BattleRules, Problems> {
        let file = self.ruleset(choices.ruleset.as_deref().unwrap_or(usual.0))?;
        self.rules_from(file, usual.1, types, stated, others, choices)
    }

    /// The same, for a ruleset that has been read.
    pub fn rules_from<'a>(
        &self,
        RulesetFile { mut ruleset, gun, small_arms }: RulesetFile,
        usual_gun: Option<&str>,
        types: impl Iterator<Item = &'a UnitType>,
        stated: &[(SequenceId, Options)],
        others: &'static [OptionSpec],
        choices: &Choices,
    ) -> Result<BattleRules, Problems> {
        for (_, options) in stated.iter().filter(|(sequence, _)| *sequence == ruleset.sequence) {
            ruleset.options.fall_back_on(options);
        }
        let known: Vec<_> = others.iter().chain(ruleset.sequence.all_options()).collect();
        let settings = recipe::apply_settings(&mut ruleset, &choices.options)?;
        apply_settings(&mut ruleset.options, &known, &settings)?;
        ruleset.options.keep_defaults(&known);

        let mut guns = Arsenal::of(self.gun(choices.gun.as_deref().or(usual_gun).unwrap_or(&gun))?);
        guns.small_arms = ruleset.options.is(&FIRE, "cards").then(|| self.gun(&small_arms)).transpose()?;
        // A gun that the player chooses serves for every type of cannon.
        for name in types.filter(|kind| choices.gun.is_none() || !kind.roundshot).flat_map(|kind| &kind.gun) {
            if !guns.named.contains_key(name) {
                guns.named.insert(name.clone(), self.gun(name)?);
            }
        }
        for gun in guns.guns() {
            within_limits(gun, &ruleset.options)?;
        }
        let specials = ruleset
            .sequence
            .properties()
            .specials
            .and_then(|deck| self.specials.get(deck))
            .cloned()
            .unwrap_or_default();
        Ok(BattleRules { ruleset, guns, specials })
    }

    /// Its small arms too, though only `fire = "cards"` needs them, because a player can set that.
    pub(super) fn try_ruleset(&self, file: &RulesetFile) -> Result<(), Problems> {
        let options = &file.ruleset.options;
        within_limits(&self.gun(&file.gun)?, options)?;
        let small_arms = self.gun(&file.small_arms)?;
        if options.is(&FIRE, "cards") { within_limits(&small_arms, options).map(drop) } else { Ok(()) }
    }

    /// Another ruleset, with the guns as they are.
    pub fn with_ruleset(&self, now: &BattleRules, name: &str, scenario: &str) -> Result<BattleRules, Problems> {
        let stated = self.scenarios.get(scenario).map_or(&[][..], |file| &file.options);
        // Only the way of using the cards changes.
        let choices =
            if now.ruleset.options.is(&BASE_RULES, "classic") { Choices::classic() } else { Choices::default() };
        let rules = self.battle_rules((name, None), [].into_iter(), stated, &[], &choices)?;
        for gun in now.guns.guns() {
            within_limits(gun, &rules.ruleset.options)?;
        }
        Ok(BattleRules { guns: Arsenal { small_arms: rules.guns.small_arms, ..now.guns.clone() }, ..rules })
    }

    /// Another deck for every type of cannon.
    pub fn with_gun<'a>(
        &self,
        now: &BattleRules,
        name: &str,
        types: impl Iterator<Item = &'a UnitType>,
    ) -> Result<BattleRules, Problems> {
        let mut guns = Arsenal { usual: self.gun(name)?, ..now.guns.clone() };
        within_limits(&guns.usual, &now.ruleset.options)?;
        let kept: Vec<&String> = types.filter(|kind| !kind.roundshot).flat_map(|kind| &kind.gun).collect();
        guns.named.retain(|name, _| kept.contains(&name));
        Ok(BattleRules { guns, ..now.clone() })
    }

    pub fn set_up(&self, file: &ScenarioFile, choices: &Choices) -> Result<Arc<Setup>, Problems> {
        let types = file.scenario.units.iter().map(|unit| &unit.kind);
        let rules = self.battle_rules((&file.ruleset, file.gun.as_deref()), types, &file.options, &[], choices)?;
        let mut setup = Setup::new(file.scenario.clone(), rules);
        stack::apply(&mut setup, &choices.stack, &choices.gun_stack)?;
        Ok(Arc::new(setup))
    }

    pub fn set_up_campaign(
        &self,
        file: &CampaignFile,
        choices: &Choices,
    ) -> Result<(Arc<Theatre>, BattleRules), Problems> {
        let ruleset = self.ruleset(choices.ruleset.as_deref().unwrap_or(&file.ruleset))?;
        let mut theatre = file.theatre.clone();
        let options = set_on_the_map(&mut theatre.options, &ruleset.ruleset, &choices.options)?;
        let for_battles = Choices { options, ..choices.clone() };
        let mut rules = self.rules_from(
            ruleset,
            file.gun.as_deref(),
            file.theatre.unit_types(),
            &[],
            &campaign::OPTIONS,
            &for_battles,
        )?;
        // A form that lists a game's options reads them all from its ruleset.
        for spec in campaign::OPTIONS.iter().filter(|spec| theatre.options.is_set(spec)) {
            rules.ruleset.options.set(spec, theatre.options.get(spec));
        }
        if !choices.gun_stack.trim().is_empty() {
            return Err(Problems::one("--gun-stack", "only a single battle's guns can be stacked, not a campaign's"));
        }
        theatre.stacked =
            stack::for_campaign(&Campaign::new(Arc::new(theatre.clone()), rules.clone(), 0), &choices.stack)?;
        Ok((Arc::new(theatre), rules))
    }
}

/// Gives back the settings for the battles. One that both the map and their sequence have is for both.
fn set_on_the_map(
    options: &mut Options,
    battles: &Ruleset,
    settings: &[(String, String)],
) -> Result<Vec<(String, String)>, Problems> {
    let of_the_map: Vec<_> = campaign::all_options().collect();
    // So that a misspelt key is compared with them all.
    let is_only_of_battles = |spec: &&OptionSpec| of_the_map.iter().all(|it| it.key != spec.key);
    let every: Vec<_> =
        of_the_map.iter().copied().chain(battles.sequence.all_options().filter(is_only_of_battles)).collect();
    let mut for_battles = Vec::new();
    for setting @ (key, _) in settings {
        let key = normalise(key);
        let one = std::slice::from_ref(setting);
        if battles.sequence.all_options().any(|it| it.key == key)
            || recipe::figures(battles).iter().any(|it| it.key == key)
        {
            // Its value is for the battles' rules to judge.
            _ = apply_settings(options, &of_the_map, one);
            for_battles.push(setting.clone());
        } else {
            apply_settings(options, &every, one)?;
        }
    }
    options.keep_defaults(&of_the_map);
    Ok(for_battles)
}

/// The gun as the options change it, which can multiply its cards.
fn within_limits(gun: &Gun, options: &Options) -> Result<Gun, Problems> {
    let gun = gun.with_options(options);
    if gun.deck().is_some_and(is_too_large) {
        let cause = format!("with these options the deck has more cards than the limit of {}", limits::CARDS);
        return Err(Problems::one(&gun.id, cause));
    }
    Ok(gun)
}

fn apply_settings(
    options: &mut Options,
    known: &[&'static OptionSpec],
    settings: &[(String, String)],
) -> Result<(), Problems> {
    for (key, typed) in settings {
        let (spec, value) = parse_option(known, key, typed).map_err(|cause| Problems::one("--set", cause))?;
        options.set(spec, value);
    }
    Ok(())
}
