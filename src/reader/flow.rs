//! A stream or a table, as far as the code has built it: its inputs, its stages, and what is to be said about them.

use super::{
    amount::{Amount, Spelling},
    key::KeyFields,
    remark::{Fault, Mark, Remark, shortened},
    tokens::Span,
};
use crate::{
    import::Unit,
    scenario::{
        Formula, Setting, Stage,
        limits::{MAX_SOURCES, MAX_STAGES},
    },
    text::{Message, msg},
};

/// No real job has so many. It keeps a hostile one quick.
pub const MOST_REMARKS: usize = 60;

#[derive(Clone, Debug, Default)]
pub struct Strategy {
    pub delay: Amount,
    pub formula: Formula,
    pub every_events: Option<i64>,
    pub is_off_timer: bool,
    pub idle_after: Option<Amount>,
    /// A table's watermark also follows the `table.exec` options.
    pub is_of_table: bool,
    pub is_of_old_api: bool,
    /// `noWatermarks()`
    pub sends_none: bool,
    /// Where an idle timeout could be added.
    pub idle_spelling: Option<(Span, Spelling)>,
    pub time: TimeField,
    /// The column that `WATERMARK FOR` names, as it is written there.
    pub rowtime: Option<String>,
    pub faults: Vec<Fault>,
}

/// Where an event's time comes from.
#[derive(Clone, Debug, Default)]
pub struct TimeField {
    pub name: Option<String>,
    /// What the code takes the field's unit to be.
    pub unit: Option<Unit>,
    /// It is no field, but the timestamp that the source gives each record.
    pub of_record_at: Option<Span>,
    /// It seems to hold seconds, and is handed over as it is.
    pub seems_seconds_at: Option<Span>,
    /// It is no field, but the machine's clock.
    pub wall_clock_at: Option<Span>,
    /// Its type is `TIMESTAMP_LTZ`.
    pub is_local: bool,
}

#[derive(Clone, Debug, Default)]
pub struct Input {
    /// Of its table, or of the first variable that holds it.
    pub name: Option<String>,
    pub strategy: Option<Strategy>,
    /// The text shows it from its source on, so no watermarks can be hidden elsewhere.
    pub is_whole: bool,
    pub partitions_at: Option<Span>,
    /// Where one generator after the source sees all its partitions together.
    pub merged_at: Option<Span>,
}

/// The constructor of a [`Setting`], which takes the stage's position.
type SettingOfStage = fn(usize) -> Setting;

#[derive(Clone, Debug)]
pub struct Step {
    pub stage: Stage,
    pub at: Span,
    pub amounts: Vec<(SettingOfStage, Amount)>,
    /// Its windows align to the table configuration's time zone.
    pub is_in_local_time: bool,
    pub is_of_table: bool,
    /// It comes from `TABLE(TUMBLE(…))` or its kin, whose bounds Flink follows into later queries.
    pub is_of_window_function: bool,
    /// The column that a window of the Table API goes by.
    pub time_column: Option<String>,
    /// Where allowed lateness could be added.
    pub lateness_spelling: Option<(Span, Spelling)>,
}

/// The columns of the user's data that the code names.
#[derive(Clone, Debug, Default)]
pub struct Fields {
    pub key: KeyFields,
    /// What a query before the first stage has selected under another name.
    pub aliases: Vec<(String, KeyFields)>,
    pub value: Option<String>,
}

#[derive(Clone, Debug)]
pub struct Flow {
    pub inputs: Vec<Input>,
    pub steps: Vec<Step>,
    pub remarks: Vec<Remark>,
    pub faults: Vec<Fault>,
    pub fields: Fields,
    /// The pipeline of the job that it continues.
    pub pipelines: Vec<usize>,
    pub processing_times: Vec<String>,
    pub is_time_local: bool,
}

impl Default for Flow {
    fn default() -> Self {
        Self::of(Input::default())
    }
}

impl Strategy {
    pub fn delayed(delay: Result<Amount, Fault>, formula: Formula) -> Self {
        match delay {
            Ok(delay) => Self { delay, formula, ..Self::default() },
            Err(fault) => Self { faults: vec![fault], ..Self::default() },
        }
    }
}

impl Step {
    pub fn new(stage: Stage, at: Span) -> Self {
        Self {
            stage,
            at,
            amounts: Vec::new(),
            is_in_local_time: false,
            is_of_table: false,
            is_of_window_function: false,
            time_column: None,
            lateness_spelling: None,
        }
    }
}

impl Flow {
    pub fn of(input: Input) -> Self {
        Self {
            inputs: vec![input],
            steps: Vec::new(),
            remarks: Vec::new(),
            faults: Vec::new(),
            fields: Fields::default(),
            pipelines: Vec::new(),
            processing_times: Vec::new(),
            is_time_local: false,
        }
    }

    /// A name that it has already stays.
    pub fn name_input(&mut self, name: &str) {
        if let [only] = &mut self.inputs[..] {
            only.name.get_or_insert_with(|| shortened(name));
        }
    }

    pub fn merged_at(&self) -> Option<Span> {
        if let [only] = &self.inputs[..] { only.merged_at } else { None }
    }

    /// About how much work a copy takes.
    pub fn weight(&self) -> usize {
        4 * (1 + self.inputs.len() + self.steps.len())
            + 2 * (self.remarks.len() + self.faults.len() + self.fields.aliases.len())
    }

    /// Equal for flows that would give the same scenario, or the same faults.
    pub fn summary(&self) -> (Vec<Stage>, Vec<Option<i64>>, Vec<Message>) {
        let of_steps = self.steps.iter().flat_map(|step| &step.amounts).map(|(_, amount)| Some(amount.value));
        let strategies = self.inputs.iter().map(|input| input.strategy.as_ref());
        let of_inputs = strategies
            .flat_map(|it| [it.map(|it| it.delay.value), it.and_then(|it| Some(it.idle_after.as_ref()?.value))]);
        let faults = self.faults.iter().map(|fault| fault.message.clone());
        (self.steps.iter().map(|step| step.stage).collect(), of_steps.chain(of_inputs).collect(), faults.collect())
    }

    pub fn remark(&mut self, mark: Mark, at: Span, message: Message) {
        let remark = Remark::new(mark, at, message);
        if self.remarks.len() < MOST_REMARKS && !self.remarks.contains(&remark) {
            self.remarks.push(remark);
        }
    }

    /// One before the first stage can be made up for when the events are read.
    pub fn remark_on_filter(&mut self, at: Span, name: &str) {
        let message = match self.steps.is_empty() {
            true => msg!("reader-filter", name = name),
            false => msg!("reader-passes-through", name = name),
        };
        self.remark(Mark::LeftOut, at, message);
    }

    pub fn fail(&mut self, fault: Fault) {
        if self.faults.len() < MOST_REMARKS && self.faults.iter().all(|other| other.message != fault.message) {
            self.faults.push(fault);
        }
    }

    /// Notes where a setting of the step came from, and gives its value. A fault is noted too, and reading goes on.
    pub fn take(&mut self, step: &mut Step, setting: fn(usize) -> Setting, amount: Result<Amount, Fault>) -> i64 {
        let amount = amount.unwrap_or_else(|fault| {
            self.fail(fault);
            Amount::fixed(1, step.at)
        });
        let value = amount.value;
        step.amounts.retain(|(other, _)| other(0) != setting(0));
        step.amounts.push((setting, amount));
        value
    }

    pub fn push(&mut self, step: Step) {
        match self.steps.len() < MAX_STAGES {
            true => self.steps.push(step),
            false => self.fail(Fault::at(step.at, msg!("limit-stages", limit = MAX_STAGES))),
        }
    }

    /// Takes in the other's inputs, as a union or as the right side of a join does.
    pub fn absorb(&mut self, other: Self, at: Span, construct: &str) {
        if !self.steps.is_empty() || !other.steps.is_empty() {
            self.fail(Fault::at(at, msg!("reader-meets-results", construct = construct)));
        }
        self.inputs.extend(other.inputs);
        self.inputs.truncate(MAX_SOURCES + 1);
        other.faults.into_iter().for_each(|fault| self.fail(fault));
        for Remark { mark, at: own, message, .. } in other.remarks {
            self.remark(mark, own.unwrap_or(at), message);
        }
        self.pipelines.extend(other.pipelines.into_iter().take(MAX_SOURCES));
        self.pipelines.truncate(MAX_SOURCES);
        self.processing_times.extend(other.processing_times);
        self.processing_times.truncate(MOST_REMARKS);
    }

    pub fn is_processing_time(&self, column: &str) -> bool {
        let is_unseen = self.inputs.iter().any(|input| !input.is_whole && input.strategy.is_none());
        self.processing_times.iter().any(|name| name.eq_ignore_ascii_case(column))
            || is_unseen && (column.to_ascii_lowercase().starts_with("proc") || column == "pt")
    }
}
