//! What all requests share: the archive, kept current while it is served, and the turns that heavy work takes.

use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Arc, Condvar, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use shingi_archive::{Archive, ArchiveError, Event, OpenOptions};
use shingi_report::Lang;
use tokio::sync::Semaphore;

use crate::settings::ServerSettings;

/// How long a page waits for a refresh before it is shown with a warning.
const PAGE_PATIENCE: Duration = Duration::from_secs(2);

pub(crate) struct App {
    pub settings: ServerSettings,
    /// Held while files are analysed, so that memory holds one upload's findings at a time.
    pub adding: Mutex<()>,
    /// Large downloads take turns, so that a processor and threads are left for pages.
    pub downloading: Semaphore,
    /// How many requests wait for another program.
    waiting: AtomicUsize,
    refresh: Mutex<Refresh>,
    finished: Condvar,
}

#[derive(Default)]
struct Refresh {
    is_running: bool,
    /// Why the last one failed.
    failure: Option<ArchiveError>,
}

impl App {
    pub fn new(settings: ServerSettings) -> Self {
        let (adding, waiting, refresh, finished) = Default::default();
        Self { settings, adding, downloading: Semaphore::new(1), waiting, refresh, finished }
    }

    fn refresh(&self) -> MutexGuard<'_, Refresh> {
        self.refresh.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub fn is_waiting(&self) -> bool {
        self.waiting.load(Ordering::Relaxed) > 0
    }

    pub fn connect(self: &Arc<Self>) -> Result<Archive, ArchiveError> {
        let app = Arc::clone(self);
        let listener = move |event| {
            match event {
                Event::Waiting => drop(app.waiting.fetch_add(1, Ordering::Relaxed)),
                Event::Resumed => drop(app.waiting.fetch_sub(1, Ordering::Relaxed)),
                _ => {}
            }
            (app.settings.listener)(event);
        };
        Archive::connect(&self.settings.archive, OpenOptions { create: false, listener: Arc::new(listener) })
    }

    /// Has what is stale in `archive` made again, and waits for that: a moment for a page, and to the end for data.
    /// Gives the warning that a page must carry if some is still stale.
    pub fn keep_current(self: &Arc<Self>, archive: &Archive, is_page: bool) -> Result<Option<String>, ArchiveError> {
        if archive.stale()? == 0 {
            return Ok(None);
        }
        let mut refresh = self.refresh();
        if !std::mem::replace(&mut refresh.is_running, true) {
            let app = Arc::clone(self);
            std::thread::spawn(move || {
                let failure = app.connect().and_then(|archive| archive.refresh()).err();
                *app.refresh() = Refresh { is_running: false, failure };
                app.finished.notify_all();
            });
        }
        let (lang, patience) = (self.settings.lang, if is_page { PAGE_PATIENCE } else { Duration::from_secs(3600) });
        let waited = self.finished.wait_timeout_while(refresh, patience, |refresh| refresh.is_running);
        let failure = waited.unwrap_or_else(PoisonError::into_inner).0.failure.as_ref().map(|it| lang.message(it));
        Ok(Some(archive.stale()?).filter(|&left| left > 0).map(|left| warning(lang, left, failure)))
    }
}

fn warning(lang: Lang, left: usize, failure: Option<String>) -> String {
    let partial = lang.pick(
        format!("分析が終わっていない会議やファイルが{left}件あるため、一覧の件数や絞り込みの結果は不完全です。"),
        format!("{left} meetings or files are not yet analysed, so counts and filters are incomplete. "),
    );
    let going_on =
        lang.pick("分析は続いています。しばらくしてから開き直してください。", "That is under way; reload in a while.");
    partial + failure.as_deref().unwrap_or(going_on)
}
