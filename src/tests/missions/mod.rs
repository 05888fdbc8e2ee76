//! Ways to win, arrivals, markers and orders.

mod arrivals;
mod drafts;
mod files;
mod generalship;
mod markers;
mod quick;
mod secrecy;
mod winning;
