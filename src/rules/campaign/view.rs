//! What may be known of a campaign. A side sees the whole map, but not the cards to come or which of the enemy's
//! markers are dummies.

use std::{borrow::Cow, sync::Arc};

use super::{
    Campaign, CampaignCommand, CampaignEvent, CampaignQuestion, CampaignRefusal, DivisionId, Grant, Meeting, Situation,
    Whereabouts,
};
use crate::rules::{
    board::Cell,
    chance::Chance,
    dealer::Generator,
    sequence::StageKind,
    setup::{BattleRules, Setup},
    side::Side,
    viewer::Viewer,
};

#[derive(Clone, Copy)]
pub struct CampaignView<'a>(&'a Campaign, Viewer);

/// A battle that has not been fought, with the map as it would then stand.
#[derive(Clone, Debug, PartialEq)]
pub struct Prospect {
    pub situation: Situation,
    pub meeting: Meeting,
    pub rules: BattleRules,
    /// The defender is a marker, which may be a dummy.
    pub is_in_doubt: bool,
}

impl Prospect {
    /// One of the fields that it might be fought on.
    pub fn set_up(&self, seed: u64) -> Arc<Setup> {
        self.meeting.set_up(&self.situation, &self.rules, seed).0
    }
}

impl Campaign {
    pub fn seen_by(&self, viewer: Viewer) -> CampaignView<'_> {
        CampaignView(self, viewer)
    }

    /// That of the side which is to decide, if either is.
    pub fn view(&self) -> CampaignView<'_> {
        self.seen_by(self.decision().map_or(Viewer::Onlooker, |(side, _)| Viewer::Side(side)))
    }

    /// Each keeps its place, so that a point in the history is the same for every viewer.
    pub fn events_seen_by(&self, viewer: Viewer) -> impl Iterator<Item = Cow<'_, CampaignEvent>> {
        self.events.iter().map(move |event| match *event {
            CampaignEvent::Hide { formation, .. }
                if !viewer.shares_secrets_of(self.situation.division(formation).side) =>
            {
                Cow::Owned(CampaignEvent::Hide { formation, marker: None })
            }
            _ => Cow::Borrowed(event),
        })
    }

    /// What a player should know before playing it.
    pub fn warnings(&self) -> Vec<String> {
        let situation = &self.situation;
        let mut warnings = situation.theatre.warnings(&self.rules.ruleset);
        if let [Some(red), Some(black)] = Side::BOTH.map(|side| situation.army(side).next()) {
            let meeting = Meeting { helpers: Default::default(), ..Meeting::of(situation, red, black) };
            let mut of_battles = meeting.set_up(situation, &self.rules, 0).0.warnings();
            of_battles.retain(|warning| !warnings.contains(warning));
            warnings.extend(of_battles);
        }
        warnings
    }
}

impl<'a> CampaignView<'a> {
    pub fn situation(self) -> &'a Situation {
        self.0.situation()
    }

    pub fn rules(self) -> &'a BattleRules {
        self.0.rules()
    }

    pub fn grant(self) -> Option<&'a Grant> {
        self.0.grant()
    }

    pub fn stage_index(self) -> Option<usize> {
        self.0.stage_index()
    }

    pub fn stage(self) -> Option<StageKind> {
        self.0.stage()
    }

    pub fn decision(self) -> Option<(Side, CampaignQuestion)> {
        self.0.decision()
    }

    pub fn check(self, command: CampaignCommand) -> Result<(), CampaignRefusal> {
        self.0.check(command)
    }

    pub fn legal_commands(self) -> Vec<CampaignCommand> {
        self.0.legal_commands()
    }

    pub fn route(self, formation: DivisionId, to: Cell) -> Result<Vec<Cell>, CampaignRefusal> {
        self.0.route(formation, to)
    }

    pub fn squares_for(self, piece: DivisionId) -> u8 {
        self.0.squares_for(piece)
    }

    pub fn whereabouts(self) -> Whereabouts {
        self.0.whereabouts.known_to(self.1, &self.situation().theatre)
    }

    /// Two formations that must fight before the campaign can go on.
    pub fn contact(self) -> Option<Meeting> {
        self.0.battle_to_fight().and(self.situation().meeting)
    }

    /// The field and the armies of that battle.
    pub fn battle_at_hand(self) -> Option<Arc<Setup>> {
        self.0.battle_to_fight().map(|engagement| engagement.record.battle().position().setup.clone())
    }

    pub fn prospect_at_hand(self) -> Option<Prospect> {
        let meeting = self.contact()?;
        Some(Prospect { situation: self.situation().clone(), meeting, rules: self.rules().clone(), is_in_doubt: false })
    }

    /// The enemies that a command would bring to battle, as far as the viewer knows.
    pub fn foes_of(self, command: CampaignCommand) -> Vec<DivisionId> {
        let situation = self.situation();
        let piece = command.marcher().filter(|&piece| !self.whereabouts().is_dummy(piece, &situation.theatre));
        let Some(marcher) = piece.map(|piece| situation.division(piece)) else { return Vec::new() };
        situation.enemies_beside(command.destination().unwrap_or(marcher.cell), marcher.side).collect()
    }

    /// The battle with one of those. Any of the enemy's markers that matters is taken to have troops under it.
    pub fn prospect(self, command: CampaignCommand, enemy: DivisionId) -> Option<Prospect> {
        let piece = command.marcher()?;
        let now = self.situation();
        let theatre = &now.theatre;
        let known = self.whereabouts();
        let from = now.division(piece).cell;
        let to = command.destination().unwrap_or(from);
        let mut situation = now.clone();
        situation.apply(&CampaignEvent::March { side: now.division(piece).side, formation: piece, from, to });
        let squares = [to, now.division(enemy).cell];
        let around = squares.into_iter().flat_map(|cell| theatre.map.grid.neighbours(cell));
        for at in squares.into_iter().chain(around) {
            if let Some(marker) = situation.at(at).filter(|&it| theatre.is_marker(it) && !known.is_dummy(it, theatre)) {
                situation.apply(&CampaignEvent::Reveal { formation: theatre.formation_of(marker), at });
            }
        }
        let meeting = Meeting::of(&situation, theatre.formation_of(piece), theatre.formation_of(enemy));
        Some(Prospect {
            situation,
            meeting,
            rules: self.rules().clone(),
            is_in_doubt: known.is_in_doubt(enemy, theatre),
        })
    }

    /// As `BattleView::generator`.
    pub fn generator(self) -> Generator {
        Generator::new(self.0.seed, Chance::STREAMS + u64::from(self.0.commands))
    }
}
