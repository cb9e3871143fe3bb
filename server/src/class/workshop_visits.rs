//! Who has the workshop open at this moment.

use std::collections::BTreeSet;
use std::sync::Arc;

use escape_protocol::SeatId;
use parking_lot::Mutex;

/// A student is there once for each page.
#[derive(Clone, Default)]
pub(crate) struct WorkshopVisits(Arc<Mutex<Vec<SeatId>>>);

/// It ends when it is dropped.
pub(crate) struct WorkshopVisit {
    visits: WorkshopVisits,
    student: SeatId,
}

impl WorkshopVisits {
    pub(crate) fn begin(&self, student: SeatId) -> WorkshopVisit {
        self.0.lock().push(student);
        WorkshopVisit { visits: self.clone(), student }
    }

    pub(super) fn students(&self) -> BTreeSet<SeatId> {
        self.0.lock().iter().copied().collect()
    }
}

impl Drop for WorkshopVisit {
    fn drop(&mut self) {
        let mut students = self.visits.0.lock();
        if let Some(place) = students.iter().position(|&it| it == self.student) {
            students.swap_remove(place);
        }
    }
}
