//! The settings of an import, other than its columns.

use yew::prelude::*;

use crate::{
    app::{Action, Upload},
    import::{Control, DateOrder, DecimalMark, FormName, Options, Order, Report, Unit, unit_name},
    jobs::Import,
    scenario::{Named, Pace},
    text::{Arg, Message, SECOND_MS, Zone, format_duration, msg, parse_duration},
    ui::{
        store::Store,
        widgets::{Field, Select, Switch, typed_count},
    },
};

/// Labels of the web's Encoding Standard.
const ENCODINGS: [&str; 10] = [
    "utf-8",
    "gbk",
    "big5",
    "utf-16le",
    "utf-16be",
    "windows-1252",
    "windows-1250",
    "windows-1251",
    "shift_jis",
    "euc-kr",
];

#[derive(Clone)]
pub struct Editor {
    pub store: Store,
    pub upload: Upload,
}

impl Editor {
    pub fn change<E, R>(&self, change: impl Fn(&mut Import, E) -> R + 'static) -> Callback<E, R> {
        let (send, job) = (self.store.sender(), self.upload.job.clone());
        Callback::from(move |event| {
            let mut job = job.clone();
            let outcome = change(&mut job, event);
            send.emit(Action::ChangeImport(job));
            outcome
        })
    }

    /// Its first option leaves the setting to the file.
    fn choice<T: Named>(
        &self,
        label: &str,
        unset: Message,
        name: fn(T) -> Message,
        slot: fn(&mut Options) -> &mut Option<T>,
    ) -> Html {
        let names = [unset].into_iter().chain(T::ALL.iter().copied().map(name));
        let options: Vec<AttrValue> = names.map(|name| self.store.say(&name).into()).collect();
        let set = *slot(&mut self.upload.job.options.clone());
        let chosen = T::ALL.iter().position(|&choice| Some(choice) == set).map_or(0, |position| position + 1);
        let on_choose =
            self.change(move |job, option: usize| *slot(&mut job.options) = option.checked_sub(1).map(|at| T::ALL[at]));
        html! { <Select label={label.to_owned()} {options} {chosen} {on_choose} /> }
    }

    /// Left empty, it leaves the setting to the file.
    fn field<T: 'static>(
        &self,
        label: &str,
        (text, placeholder): (Option<String>, String),
        read: fn(&str) -> Result<T, Message>,
        slot: fn(&mut Options) -> &mut Option<T>,
    ) -> Html {
        let edit = self.change(move |job, text: String| {
            *slot(&mut job.options) = (!text.trim().is_empty()).then(|| read(&text)).transpose()?;
            Ok(())
        });
        html! { <Field label={label.to_owned()} text={text.unwrap_or_default()} {placeholder} {edit} /> }
    }
}

fn typed_year(text: &str) -> Result<i16, Message> {
    let year = typed_count(text)?.try_into().ok().filter(|year| (1..=9999).contains(year));
    year.ok_or_else(|| msg!("recipe-out-of-range", least = 1.0, most = 9999.0))
}

fn typed_line(text: &str) -> Result<usize, Message> {
    usize::try_from(typed_count(text)?).map_err(|_| msg!("field-negative"))
}

fn form_name(form: FormName) -> Message {
    match form {
        FormName::Delimited => msg!("data-form-delimited"),
        FormName::Words => msg!("import-form-words"),
        FormName::Json => msg!("import-form-json"),
        FormName::Pairs => msg!("import-form-pairs"),
        FormName::Kafka => msg!("import-form-kafka"),
        FormName::AccessLog => msg!("import-form-access"),
    }
}

fn order_name(order: Order) -> Message {
    match order {
        Order::File => msg!("data-order-file"),
        Order::Reversed => msg!("data-order-reversed"),
        Order::Interleaved => msg!("data-order-interleaved"),
    }
}

fn date_order_name(order: DateOrder) -> Message {
    match order {
        DateOrder::Dmy => msg!("data-day-first"),
        DateOrder::Mdy => msg!("data-month-first"),
        DateOrder::Ymd => msg!("data-year-first"),
    }
}

/// `wanted` is the one that a refusal asks for.
pub fn settings(editor: &Editor, report: &Report, guessed_window_ms: Option<i64>, wanted: Option<Control>) -> Html {
    let (Import { encoding, options, .. }, store) = (&editor.upload.job, &editor.store);
    let labelled = |name: Message, control: Option<Control>, input: &dyn Fn(&str) -> Html| {
        let label = store.say(&name);
        let is_wanted = control.is_some() && control == wanted;
        html! { <label class={classes!("stacked", is_wanted.then_some("wanted"))}><span>{ &label }</span>{ input(&label) }</label> }
    };
    let guess = |what: Arg| msg!("data-guessed", what = what);
    let hint = |guessed: Option<String>| guessed.map(|it| store.say(&guess(it.into()))).unwrap_or_default();
    let from_file = || msg!("data-from-file");
    let mark_name = |mark| if mark == DecimalMark::Point { msg!("data-point") } else { msg!("data-comma") };
    let unit = report.unit.filter(|_| options.unit.is_none()).map_or_else(from_file, |it| guess(unit_name(it).into()));
    let order = if options.order.is_none() { guess(order_name(report.order).into()) } else { from_file() };
    let zone =
        (options.zone.as_ref().map(|zone| zone.name().to_owned()), hint(Some(Zone::default().name().to_owned())));
    let window = (options.window_ms.map(format_duration), hint(guessed_window_ms.map(format_duration)));
    let pace = (options.pace.map(|it| it.to_string()), hint(report.pace.map(|it| it.to_string())));
    let year = (options.year.map(|year| year.to_string()), String::new());
    let line = (options.header_line.map(|line| line.to_string()), store.say(&msg!("data-header-hint")));
    let text = |text: &str| Ok(text.to_owned());
    let encodings = |label: &str| {
        let chosen = ENCODINGS.iter().position(|known| known == encoding).unwrap_or(0);
        let on_choose = editor.change(|job, option: usize| job.encoding = ENCODINGS[option].to_owned());
        html! { <Select label={label.to_owned()} options={ENCODINGS.map(AttrValue::from).to_vec()} {chosen} {on_choose} /> }
    };
    // One more than there are, for the next.
    let condition = |position: usize| {
        labelled(msg!("data-condition"), Some(Control::Conditions), &|label| {
            let edit = editor.change(move |job, typed: String| {
                let all = &mut job.options.conditions;
                all.splice(position..all.len().min(position + 1), Some(typed).filter(|it| !it.trim().is_empty()));
                Ok(())
            });
            let text = options.conditions.get(position).cloned().unwrap_or_default();
            html! { <Field label={label.to_owned()} {text} placeholder="status>=500" {edit} /> }
        })
    };
    html! {
        <div class="settings">
            if store.upload_for_job().is_none() {
                { labelled(msg!("data-window"), None, &|label| editor.field(label, window.clone(), |text| parse_duration(text, SECOND_MS), |it| &mut it.window_ms)) }
            }
            { labelled(msg!("data-unit"), Some(Control::Unit), &|label| editor.choice::<Unit>(label, unit.clone(), unit_name, |it| &mut it.unit)) }
            { labelled(msg!("controls-zone"), Some(Control::Zone), &|label| editor.field(label, zone.clone(), Zone::parse, |it| &mut it.zone)) }
            { labelled(msg!("data-time-format"), Some(Control::TimeFormat), &|label| editor.field(label, (options.time_format.clone(), "yyMMdd HHmmss".to_owned()), text, |it| &mut it.time_format)) }
            { labelled(msg!("data-year"), Some(Control::Year), &|label| editor.field(label, year.clone(), typed_year, |it| &mut it.year)) }
            { labelled(msg!("data-date-order"), Some(Control::DateOrder), &|label| editor.choice(label, from_file(), date_order_name, |it| &mut it.date_order)) }
            { labelled(msg!("data-decimal"), Some(Control::Decimal), &|label| editor.choice(label, from_file(), mark_name, |it| &mut it.decimal)) }
            { labelled(msg!("data-encoding"), Some(Control::Encoding), &encodings) }
            { labelled(msg!("data-form"), None, &|label| editor.choice(label, from_file(), form_name, |it| &mut it.form)) }
            { labelled(msg!("data-separator"), Some(Control::Separator), &|label| editor.field(label, (options.separator.clone(), store.say(&from_file())), text, |it| &mut it.separator)) }
            { labelled(msg!("data-header"), Some(Control::Header), &|label| editor.field(label, line.clone(), typed_line, |it| &mut it.header_line)) }
            { for (0..=options.conditions.len()).map(condition) }
            if report.pace.is_some() {
                { labelled(msg!("data-order"), None, &|label| editor.choice(label, order.clone(), order_name, |it| &mut it.order)) }
                { labelled(msg!("data-pace"), None, &|label| editor.field(label, pace.clone(), Pace::parse, |it| &mut it.pace)) }
            }
            <Switch label={store.say(&msg!("record-keep-fields"))} is_on={options.keeps_fields} on_switch={editor.change(|job, is_on: bool| job.options.keeps_fields = is_on)} />
        </div>
    }
}
