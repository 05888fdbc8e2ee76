//! Jobs in workers, each of which runs another copy of this program.

use std::{any::type_name, cell::RefCell, collections::BTreeMap, marker::PhantomData, rc::Rc, task::Poll};

use wasm_bindgen::prelude::*;

use crate::platform::{Job, Lane, Parcel};

#[wasm_bindgen(raw_module = "./jobs.js")]
extern "C" {
    #[wasm_bindgen(js_name = startJob)]
    fn start_job(lane: &str, trade: &str, parcel: Vec<u8>, ahead: Option<usize>) -> u32;
    #[wasm_bindgen(js_name = takeReport)]
    fn take_report(job: u32) -> Option<Vec<u8>>;
    #[wasm_bindgen(js_name = isOver)]
    fn is_over(job: u32) -> bool;
    #[wasm_bindgen(js_name = stopJob)]
    fn stop_job(job: u32);
}

#[wasm_bindgen(raw_module = "./serve.js")]
extern "C" {
    #[wasm_bindgen(js_name = isAWorker)]
    pub fn is_a_worker() -> bool;
    #[wasm_bindgen(js_name = serve)]
    fn take_orders(begin: JsValue, step: JsValue, end: JsValue);
}

/// The reports of a job, which stops when this is dropped.
pub struct Pending<J: Job>(u32, PhantomData<fn() -> J>);

impl<J: Job> Pending<J> {
    pub fn start(job: J) -> Self {
        let lane = match J::LANE {
            Lane::Art => "art",
            Lane::Thought => "thought",
            Lane::Lab => "lab",
        };
        Self(start_job(lane, type_name::<J>(), job.pack(), J::AHEAD), PhantomData)
    }

    /// Ready with nothing, once the job is over.
    pub fn poll(&mut self) -> Poll<Option<J::Report>> {
        match take_report(self.0) {
            None if !is_over(self.0) => Poll::Pending,
            report => Poll::Ready(report.map(Parcel::unpack)),
        }
    }
}

impl<J: Job> Drop for Pending<J> {
    fn drop(&mut self) {
        stop_job(self.0);
    }
}

type Reports = Box<dyn Iterator<Item = Vec<u8>>>;

/// A kind of job that a worker can do.
pub struct Trade {
    name: &'static str,
    begin: fn(Vec<u8>) -> Reports,
}

impl Trade {
    pub fn of<J: Job>() -> Self {
        Self { name: type_name::<J>(), begin: |parcel| Box::new(J::unpack(parcel).run().map(Parcel::pack)) }
    }
}

/// Makes this worker answer the page.
pub fn serve(trades: Vec<Trade>) {
    let jobs = Rc::new(RefCell::new(BTreeMap::<u32, Reports>::new()));
    let [begun, stepped, ended] = [jobs.clone(), jobs.clone(), jobs];
    let begin = Closure::<dyn Fn(u32, String, Vec<u8>)>::new(move |job, name: String, parcel| {
        let trade = trades.iter().find(|trade| trade.name == name).unwrap_or_else(|| panic!("{name} is not listed"));
        begun.borrow_mut().insert(job, (trade.begin)(parcel));
    });
    let step = Closure::<dyn Fn(u32) -> Option<Vec<u8>>>::new(move |job| stepped.borrow_mut().get_mut(&job)?.next());
    let end = Closure::<dyn Fn(u32)>::new(move |job| _ = ended.borrow_mut().remove(&job));
    take_orders(begin.into_js_value(), step.into_js_value(), end.into_js_value());
}

/// Work on files. Only the page can reach its storage, which never makes it wait.
pub struct Chore<T>(T);

impl<T> Chore<T> {
    pub fn begin(work: impl FnOnce() -> T) -> Self {
        Self(work())
    }

    pub fn is_done(&self) -> bool {
        true
    }

    pub fn finish(self) -> T {
        self.0
    }
}
