//! Writes tuned settings back into the user's own lines.

use serde::{Deserialize, Serialize};

use super::reading::{Request, read};
use crate::scenario::{Scenario, Setting};

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Changes {
    pub hunks: Vec<Hunk>,
    /// The whole changed text.
    pub code: String,
    /// Some setting differs for which the code has no line, such as another kind of window.
    pub is_partial: bool,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Hunk {
    /// From 1, in the pasted text.
    pub line: usize,
    pub removed: Vec<String>,
    pub added: Vec<String>,
}

impl Changes {
    pub fn is_any(&self) -> bool {
        self.is_partial || !self.hunks.is_empty()
    }
}

impl Hunk {
    /// What stands before an added line. Where no line is removed, the number says where it goes.
    pub fn mark_of_added(&self, position: usize) -> String {
        if self.removed.is_empty() && position == 0 { format!("{} +", self.line) } else { "+".to_owned() }
    }

    /// Without the indent that all its lines share.
    pub fn unindented(&self) -> Self {
        let indent_of = |text: &String| text.len() - text.trim_start_matches([' ', '\t']).len();
        let indent = self.removed.iter().chain(&self.added).map(indent_of).min().unwrap_or(0);
        let [removed, added] =
            [&self.removed, &self.added].map(|lines| lines.iter().map(|text| text[indent..].to_owned()).collect());
        Self { line: self.line, removed, added }
    }
}

fn has_same_settings(one: &Scenario, other: &Scenario) -> bool {
    one.stages == other.stages
        && (0..one.sources.max(other.sources)).all(|source| one.watermarks_of(source) == other.watermarks_of(source))
}

/// Each edit is read back, and kept only if all that it changes is wanted: a constant or a strategy may have two uses.
pub fn changes(request: &Request, tuned: &Scenario) -> Changes {
    let mut edited = request.clone();
    let (mut reading, Some(mut scenario)) = read(&edited, Some(tuned)) else { return Changes::default() };
    let wanted = |setting| match setting {
        Setting::DelayOf(source) => tuned.watermarks_of(source).map(|it| it.delay_ms),
        Setting::IdleAfterOf(source) => tuned.watermarks_of(source)?.idle_after_ms,
        _ => tuned.get(setting),
    };
    let settings = Vec::from_iter(reading.amounts.iter().map(|&(setting, _)| setting));
    // Twice, since a size may be refused until its slide or its offset has changed.
    for &setting in settings.iter().chain(&settings) {
        let Some(value) = wanted(setting).filter(|&it| Some(it) != scenario.get(setting)) else { continue };
        let spellings =
            reading.amounts.iter().find(|(own, _)| *own == setting).map(|(_, amount)| amount.spellings.clone());
        let found = spellings.into_iter().flatten().find_map(|(at, spelling)| {
            let code = [edited.code.get(..at.start)?, &spelling.write(value)?, edited.code.get(at.end..)?].concat();
            let tried = Request { code, ..edited.clone() };
            let (reading, result) = read(&tried, Some(tuned));
            let result = result?;
            let reached =
                settings.iter().filter_map(|&it| Some((it, wanted(it).filter(|&to| result.get(it) == Some(to))?)));
            let expected = reached.fold(scenario.with(setting, value), |so_far, (other, to)| {
                if so_far.get(other) == Some(to) { so_far } else { so_far.with(other, to) }
            });
            has_same_settings(&result, &expected).then_some((tried, reading, result))
        });
        if let Some(found) = found {
            (edited, reading, scenario) = found;
        }
    }
    if !request.code.contains("Duration") {
        import_duration(&mut edited.code);
    }
    Changes {
        hunks: hunks(&request.code, &edited.code),
        is_partial: !has_same_settings(&scenario, tuned),
        code: edited.code,
    }
}

/// For an edit that has brought in the class. A fragment without imports is left as it is.
fn import_duration(code: &mut String) {
    let (start, statement) = match () {
        () if code.contains("Duration.of_") => ("from pyflink", "from pyflink.common import Duration"),
        () if code.contains("Duration.of") => ("import ", "import java.time.Duration"),
        () => return,
    };
    let Some(first) = code.split_inclusive('\n').find(|line| line.trim_start().starts_with(start)) else { return };
    let (indent, end) = (first.len() - first.trim_start().len(), first.trim_end().len());
    let semicolon = if first.contains(';') { ";" } else { "" };
    let with_import = [&first[..indent], statement, semicolon, &first[end..], first].concat();
    *code = code.replacen(first, &with_import, 1);
}

/// An edit touches few lines, so the texts soon agree again.
fn hunks(old: &str, new: &str) -> Vec<Hunk> {
    let [old, new] = [old, new].map(|text| Vec::from_iter(text.lines()));
    let (mut hunks, mut at_old, mut at_new) = (Vec::new(), 0, 0);
    while at_old < old.len() || at_new < new.len() {
        let skips = (0..40).flat_map(|both| (0..=both).map(move |of_old| (of_old, both - of_old)));
        let mut skips = skips.filter(|(of_old, of_new)| at_old + of_old <= old.len() && at_new + of_new <= new.len());
        let (of_old, of_new) = skips
            .find(|(of_old, of_new)| old.get(at_old + of_old) == new.get(at_new + of_new))
            .unwrap_or((old.len() - at_old, new.len() - at_new));
        let lines = |all: &[&str], at: usize, count: usize| {
            Vec::from_iter(all[at..at + count].iter().map(|&line| line.to_owned()))
        };
        hunks.extend((of_old + of_new > 0).then(|| Hunk {
            line: at_old + 1,
            removed: lines(&old, at_old, of_old),
            added: lines(&new, at_new, of_new),
        }));
        (at_old, at_new) = (at_old + of_old + 1, at_new + of_new + 1);
    }
    hunks
}
