//! The computer's decisions on a map. A veteran's take too long for a frame.

use std::task::Poll;

use serde::{Deserialize, Serialize};

use crate::{
    ai::Player,
    platform::{Job, Lane, Pending},
    rules::campaign::{Campaign, CampaignCommand},
};

#[derive(Serialize, Deserialize)]
pub struct Deliberation(Campaign);

impl Deliberation {
    pub fn about(campaign: &Campaign) -> Self {
        Self(campaign.without_annals())
    }
}

impl Job for Deliberation {
    type Report = CampaignCommand;

    const LANE: Lane = Lane::Thought;

    fn run(self) -> impl Iterator<Item = CampaignCommand> + Send + 'static {
        Player::Veteran.choose_on_map(self.0.view()).into_iter()
    }
}

/// The deliberation that is under way, with the number of commands that had been given when it began.
/// It must be dropped if the campaign goes back.
#[derive(Default)]
pub struct Staff(Option<(u32, Pending<Deliberation>)>);

impl Staff {
    pub fn command_of(&mut self, player: Player, campaign: &Campaign) -> Poll<Option<CampaignCommand>> {
        if player != Player::Veteran {
            return Poll::Ready(player.choose_on_map(campaign.view()));
        }
        let now = campaign.commands_given();
        self.0.take_if(|(began, _)| *began != now);
        let (_, pending) = self.0.get_or_insert_with(|| (now, Pending::start(Deliberation::about(campaign))));
        let command = pending.poll();
        self.0.take_if(|_| command.is_ready());
        command
    }
}
