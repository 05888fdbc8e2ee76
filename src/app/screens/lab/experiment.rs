//! A comparison whose games are played in the background.

use std::{
    sync::{
        Mutex,
        mpsc::{Receiver, TryRecvError, TrySendError, sync_channel},
    },
    thread,
};

use bevy::winit::{EventLoopProxyWrapper, WinitUserEvent};

use crate::{app::base::awake::Awake, lab::Comparison};

pub struct Experiment {
    /// As far as it has got.
    pub comparison: Comparison,
    /// Dropping it stops the games.
    running: Option<Mutex<Receiver<Comparison>>>,
}

impl Experiment {
    pub fn begin(mut comparison: Comparison, proxy: &EventLoopProxyWrapper) -> Result<Self, String> {
        // Progress that nobody is there to see is passed over, instead of piling up.
        let (sender, receiver) = sync_channel(1);
        // Threads of its own, so that the table's art does not queue behind thousands of games.
        let pool = rayon::ThreadPoolBuilder::new().build().map_err(|error| error.to_string())?;
        let experiment = Self { comparison: comparison.clone(), running: Some(Mutex::new(receiver)) };
        let proxy = (**proxy).clone();
        let wake = move || _ = proxy.send_event(WinitUserEvent::WakeUp);
        let play = move || {
            while pool.install(|| comparison.advance()) {
                if let Err(TrySendError::Disconnected(_)) = sender.try_send(comparison.clone()) {
                    return;
                }
                wake();
            }
            _ = sender.send(comparison);
            drop(sender);
            wake();
        };
        thread::Builder::new().spawn(play).map(|_| experiment).map_err(|error| error.to_string())
    }

    pub fn is_running(&self) -> bool {
        self.running.is_some()
    }

    pub fn cancel(&mut self) {
        self.running = None;
    }

    pub fn collect(&mut self, awake: &mut Awake) {
        while let Some(Ok(receiver)) = self.running.as_mut().map(Mutex::get_mut) {
            match receiver.try_recv() {
                Ok(comparison) => self.comparison = comparison,
                Err(TryRecvError::Empty) => break,
                Err(TryRecvError::Disconnected) => self.running = None,
            }
            awake.keep();
        }
    }

    pub fn progress_in_words(&self) -> String {
        let (played, whole) = self.comparison.progress();
        format!("{played} of {whole} games{}", if !self.is_running() && played < whole { ", cancelled" } else { "" })
    }
}
