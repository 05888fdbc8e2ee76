//! Jobs on threads.

use std::{
    sync::LazyLock,
    task::Poll,
    thread::{self, JoinHandle},
};

use async_channel::{Receiver, TryRecvError};
use rayon::{ThreadPool, ThreadPoolBuilder};

use crate::platform::{Job, Lane};

/// Threads of its own, so that the table's art does not queue behind thousands of games.
static LAB: LazyLock<Option<ThreadPool>> = LazyLock::new(|| ThreadPoolBuilder::new().build().ok());

/// The reports of a job, which stops when this is dropped.
pub struct Pending<J: Job>(Receiver<J::Report>);

impl<J: Job> Pending<J> {
    pub fn start(job: J) -> Self {
        let (sender, receiver) = J::AHEAD.map_or_else(async_channel::unbounded, async_channel::bounded);
        let work = move || {
            let mut reports = job.run();
            while !sender.is_closed()
                && let Some(report) = step(J::LANE, &mut reports)
            {
                _ = sender.send_blocking(report);
                if J::LANE == Lane::Lab {
                    super::wake();
                }
            }
        };
        match J::LANE {
            Lane::Art => rayon::spawn_fifo(work),
            Lane::Thought | Lane::Lab => _ = thread::spawn(work),
        }
        Self(receiver)
    }

    /// Ready with nothing, once the job is over.
    pub fn poll(&mut self) -> Poll<Option<J::Report>> {
        match self.0.try_recv() {
            Err(TryRecvError::Empty) => Poll::Pending,
            report => Poll::Ready(report.ok()),
        }
    }

    #[cfg(test)]
    pub fn unread(&self) -> usize {
        self.0.len()
    }
}

fn step<T: Send>(lane: Lane, reports: &mut (impl Iterator<Item = T> + Send)) -> Option<T> {
    match lane {
        Lane::Lab if let Some(pool) = &*LAB => pool.install(|| reports.next()),
        _ => reports.next(),
    }
}

/// Work on files, which may have to wait for the disk.
pub struct Chore<T>(JoinHandle<T>);

impl<T: Send + 'static> Chore<T> {
    pub fn begin(work: impl FnOnce() -> T + Send + 'static) -> Self {
        Self(thread::spawn(work))
    }

    pub fn is_done(&self) -> bool {
        self.0.is_finished()
    }

    pub fn finish(self) -> T {
        self.0.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))
    }
}
