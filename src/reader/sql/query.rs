//! A `SELECT`: what it reads, and the stage that it adds.

use super::{
    catalog::Script,
    joins::{Item, join},
    relation::Relation,
    tables::apply_options,
    terms::{aggregates, column, comparisons, conjuncts, count, key_of},
    windows::{Arguments, FUNCTIONS, over, partition_and_order, same_windows, window},
};
use crate::{
    reader::{
        amount::Amount,
        flow::{Flow, Step},
        remark::{Fault, Mark, shortened},
        tokens::{Kind, MAX_NESTING, Node, by_commas, flat},
    },
    scenario::{Join, Named, Setting, Stage, Windows},
    text::msg,
};

/// The query in a statement such as `INSERT INTO sink SELECT …`.
pub fn find(script: &mut Script<'_>, nodes: &[Node<'_>]) -> Option<Relation> {
    let is_query = |at: usize| match &nodes[at..] {
        [with, name, ..] if with.is("with") => name.kind == Kind::Word,
        [first, ..] => {
            first.is("select")
                || flat(&first.inside).find(|it| it.kind != Kind::Round).is_some_and(|it| it.is_any("select with"))
        }
        [] => false,
    };
    let start = (0..nodes.len()).find(|&at| is_query(at)).filter(|_| script.depth < MAX_NESTING)?;
    script.depth += 1;
    let relation = query(script, &nodes[start..]);
    script.depth -= 1;
    relation
}

fn query(script: &mut Script<'_>, mut nodes: &[Node<'_>]) -> Option<Relation> {
    while nodes.first()?.is_any("with ,") {
        let body = nodes.iter().position(|node| node.is("as"))? + 1;
        let relation = find(script, &nodes.get(body)?.inside)?;
        script.catalog.insert(nodes[1].word()?, relation);
        nodes = &nodes[body + 1..];
    }
    let mut whole: Option<Relation> = None;
    for part in nodes.split(|node| node.is("union")) {
        let part = if part.first()?.is("all") { &part[1..] } else { part };
        let next =
            if part.first()?.kind == Kind::Round { find(script, &part[0].inside)? } else { select(script, part)? };
        match &mut whole {
            // Each branch with stages is a pipeline of its own, so their union is one only if more follows.
            Some(whole) => whole.flow.absorb(next.flow, script.at(part), "UNION"),
            None => whole = Some(next),
        }
    }
    whole
}

/// What follows a keyword, up to the next.
fn clause<'n, 'a>(select: &'n [Node<'a>], keyword: &str) -> &'n [Node<'a>] {
    let is_keyword = |pair: &[Node<'_>]| {
        pair[1].is_any("from where group having window order limit qualify") && !pair[0].is_any(". distinct")
    };
    let start = if keyword == "select" {
        Some(1)
    } else {
        select.windows(2).position(|it| is_keyword(it) && it[1].is(keyword)).map(|at| at + 2)
    };
    let Some(start) = start.filter(|&start| start <= select.len()) else { return &[] };
    let length = select[start - 1..].windows(2).position(is_keyword).unwrap_or(select.len() - start);
    &select[start..start + length]
}

fn select(script: &mut Script<'_>, nodes: &[Node<'_>]) -> Option<Relation> {
    let (items, condition) = (clause(nodes, "select"), clause(nodes, "where"));
    let mut relation = from(script, clause(nodes, "from"), condition)?;
    let is_cut = relation.rank.is_some();
    cut_ranking(script, &mut relation, condition);
    if !is_cut {
        note_filter(script, &mut relation.flow, "WHERE", condition);
    }
    let mut calls = Vec::new();
    aggregates(items, &mut calls);
    let definition = |call: &[Node<'_>]| call.get(2).filter(|it| it.is("over")).and(call.get(3)).map(|it| it.span);
    let framed = calls.iter().find_map(|(_, call)| definition(call));
    let groups = clause(nodes, "group").get(1..).unwrap_or_default();
    let step = match framed.and_then(|span| flat(items).find(|it| it.span == span)) {
        Some(named) => Some(over(script, &mut relation.flow, frame_named(nodes, named))),
        None => (!groups.is_empty() || !calls.is_empty()).then(|| grouped(script, &mut relation, groups, items)),
    };
    if let Some(mut step) = step {
        let flow = &mut relation.flow;
        if let Some(&(aggregate, call)) = calls.first() {
            step.stage.aggregate = aggregate;
            flow.remark(
                Mark::Read,
                script.at(&call[..2]),
                msg!("reader-aggregate", aggregate = shortened(script.code(&call[..2]))),
            );
            let value = call[1].inside.iter().filter_map(Node::word).next_back().filter(|_| flow.steps.is_empty());
            flow.fields.value = value.map(str::to_owned).or(flow.fields.value.take());
        } else {
            flow.remark(Mark::Assumed, script.at(items), msg!("reader-no-aggregate"));
        }
        for (_, call) in calls.iter().skip(1) {
            flow.remark(
                Mark::LeftOut,
                script.at(&call[..2]),
                msg!("reader-other-aggregate", aggregate = shortened(script.code(&call[..2]))),
            );
        }
        flow.push(step);
        script.job.record(flow);
    }
    note_filter(script, &mut relation.flow, "HAVING", clause(nodes, "having"));
    note_aliases(script, &mut relation.flow, items);
    let qualifier = clause(nodes, "qualify");
    by_commas(items).chain([qualifier]).for_each(|item| name_column(script, &mut relation, nodes, item));
    cut_ranking(script, &mut relation, qualifier);
    Some(relation)
}

/// A later query may group by them.
fn note_aliases(script: &Script<'_>, flow: &mut Flow, items: &[Node<'_>]) {
    const MOST_ALIASES: usize = 60;
    let aliased = |item: &[Node<'_>]| match item {
        [term @ .., keyword, name] if keyword.is("as") => {
            Some((name.word()?.to_owned(), key_of(script, flow, [term].into_iter())))
        }
        _ => None,
    };
    let room = if flow.steps.is_empty() { MOST_ALIASES - flow.fields.aliases.len() } else { 0 };
    let aliases = Vec::from_iter(by_commas(items).filter_map(aliased).take(room));
    flow.fields.aliases.extend(aliases);
}

/// A part of a condition that names two tables' columns belongs to a join, which has read it.
fn note_filter(script: &mut Script<'_>, flow: &mut Flow, keyword: &str, condition: &[Node<'_>]) {
    let has_column =
        |side: &[Node<'_>]| side.first().is_some_and(|node| node.kind != Kind::Text && node.number().is_none());
    let is_of_join = |part: &[Node<'_>]| {
        flow.inputs.len() > 1 && comparisons(part).iter().any(|(left, _, right)| has_column(left) && has_column(right))
    };
    if let Some(filter) = conjuncts(condition).into_iter().find(|part| !is_of_join(part)) {
        let name = format!("{keyword} {}", shortened(script.code(filter)));
        flow.remark_on_filter(script.at(filter), &name);
        script.job.amend(flow);
    }
}

/// What follows `OVER`: a definition, or the name of one in the `WINDOW` clause.
fn frame_named<'n, 'a>(select: &'n [Node<'a>], named: &'n Node<'a>) -> &'n [Node<'a>] {
    let declared = by_commas(clause(select, "window")).find(|it| it[0].is(named.text)).and_then(<[_]>::last);
    &declared.unwrap_or(named).inside
}

fn grouped(script: &Script<'_>, relation: &mut Relation, groups: &[Node<'_>], items: &[Node<'_>]) -> Step {
    let groups = if let [only] = groups
        && only.kind == Kind::Round
    {
        &only.inside
    } else {
        groups
    };
    let is_window_call =
        |group: &&[Node<'_>]| matches!(group, [name, call] if name.is_any(FUNCTIONS) && call.kind == Kind::Round);
    let is_bound = |group: &&[Node<'_>]| column(group).is_some_and(|(_, name)| relation.is_window_column(name));
    let is_constant = |group: &[Node<'_>]| matches!(group, [only] if only.kind == Kind::Text);
    let keys = Vec::from_iter(by_commas(groups).filter(|it| !is_window_call(it) && !is_bound(it) && !is_constant(it)));
    let has_bounds = by_commas(groups).any(|it| is_bound(&it));
    let at = script.at(if groups.is_empty() { items } else { groups });
    let regrouped =
        (by_commas(groups).filter(is_bound).count() > 1).then(|| same_windows(&relation.flow, at)).flatten();
    let mut step = match (by_commas(groups).find(is_window_call), relation.window.take().or(regrouped)) {
        (Some(call), _) => window(script, &mut relation.flow, call, 0),
        (None, Some(assigned)) if has_bounds => assigned,
        (None, assigned) => {
            if assigned.is_some() || has_bounds {
                relation.flow.fail(Fault::at(at, msg!("reader-window-not-grouped")));
            }
            Step { is_of_table: true, ..Step::new(Stage::new(Windows::Running { retention_ms: None }), at) }
        }
    };
    step.stage.keyed = !keys.is_empty();
    if relation.flow.steps.is_empty() {
        relation.flow.fields.key = key_of(script, &relation.flow, keys.into_iter());
    }
    step
}

/// Follows a time, a window's bound or a rank to the name that it is selected as.
fn name_column(script: &mut Script<'_>, relation: &mut Relation, select: &[Node<'_>], item: &[Node<'_>]) {
    let name = item.last().and_then(Node::word).unwrap_or_default().to_lowercase();
    if let [function, _, keyword, named, ..] = item
        && function.is_any("row_number rank dense_rank")
        && keyword.is("over")
    {
        let ((partition, order), at) = (partition_and_order(frame_named(select, named)), script.at(item));
        let flow = &mut relation.flow;
        let by_window = by_commas(partition).filter_map(column).partition::<Vec<_>, _>(|(_, it)| {
            ["window_start", "window_end"].contains(&&*it.to_lowercase())
                || relation.window_columns.contains(&it.to_lowercase())
        });
        if relation.window.is_some() {
            flow.fail(Fault::at(at, msg!("reader-ranks-rows")));
            return script.job.record(flow);
        } else if by_window.0.is_empty() || flow.steps.is_empty() {
            flow.remark(Mark::LeftOut, at, msg!("reader-plain-rank", function = function.text));
            script.job.passed_by = Some(Fault::at(at, msg!("reader-only-rank", function = function.text)));
            return script.job.amend(flow);
        }
        let is_descending = by_commas(order).next().is_some_and(|first| first.iter().any(|it| it.is("desc")));
        if !is_descending || !by_window.1.is_empty() || !function.is("row_number") {
            flow.remark(Mark::Warning, at, msg!("reader-other-ranking"));
        }
        relation.rank = Some((name, at));
        return;
    }
    let sources =
        || flat(item.split_last().map_or(item, |(_, rest)| rest)).filter_map(Node::word).map(str::to_lowercase);
    if relation.flow.processing_times.len() < 60
        && sources().any(|it| it.ends_with("proctime") || relation.flow.is_processing_time(&it))
        && item.len() <= 5
        && !sources().any(|it| it.ends_with("_start") || it.ends_with("_end"))
    {
        relation.flow.processing_times.push(name);
    } else if relation.window_columns.len() < 60
        && sources().any(|it| {
            relation.is_window_column(&it)
                || it
                    .rsplit_once('_')
                    .is_some_and(|(function, bound)| FUNCTIONS.contains(function) && ["start", "end"].contains(&bound))
        })
    {
        relation.window_columns.push(name);
    }
}

/// `WHERE place <= 3` makes a Top-N of a rank.
fn cut_ranking(script: &mut Script<'_>, relation: &mut Relation, condition: &[Node<'_>]) {
    let Some((name, at)) = relation.rank.clone() else { return };
    let is_rank = |nodes: &[Node<'_>]| {
        column(nodes).is_some_and(|(_, it)| it.eq_ignore_ascii_case(&name)) || nodes.iter().any(|it| it.is("over"))
    };
    let mut cuts = conjuncts(condition).into_iter().flat_map(comparisons);
    let Some((_, sign, limit)) = cuts.find(|(left, sign, _)| is_rank(left) && !sign.starts_with('>')) else { return };
    let places = count(script, limit).map(|it| if sign == "<" { Amount::fixed(it.value - 1, it.at) } else { it });
    let (flow, mut step) = (&mut relation.flow, Step::new(Stage::new(Windows::Global), at));
    step.stage = Stage::new(Windows::Top { count: flow.take(&mut step, Setting::TopCount, places) });
    flow.push(step);
    script.job.record(flow);
    relation.rank = None;
}

fn from(script: &mut Script<'_>, nodes: &[Node<'_>], condition: &[Node<'_>]) -> Option<Relation> {
    const JOINING: &str = ", join left right full inner outer cross natural";
    let mut parts = nodes.chunk_by(|last, next| !next.is_any(JOINING) || last.is_any(JOINING) || last.is("."));
    let mut left = item(script, parts.next()?)?;
    for part in parts {
        let (words, rest) = part.split_at(part.iter().take_while(|node| node.is_any(JOINING)).count());
        let (table, on) = rest.split_at(rest.iter().position(|node| node.is("on")).unwrap_or(rest.len()));
        if table.first().is_some_and(|it| it.is_any("lateral unnest")) {
            left.relation.flow.remark(
                Mark::LeftOut,
                script.at(table),
                msg!("reader-passes-through", name = shortened(script.code(table))),
            );
        } else if let Some(right) = item(script, table) {
            let kind = Join::from_name(&words[0].text.to_lowercase()).unwrap_or_default();
            left = join(script, left, right, kind, [on.get(1..).unwrap_or_default(), condition]);
        }
    }
    Some(left.relation)
}

fn item<'a>(script: &mut Script<'_>, nodes: &[Node<'a>]) -> Option<Item<'a>> {
    let at = script.at(nodes);
    let after = |word| nodes.iter().position(|node| node.is(word)).map(|at| &nodes[at + 1..]);
    let name = nodes.chunk_by(|last, next| last.is(".") || next.is(".")).next()?.last()?;
    let mut relation = match nodes {
        [table, call, ..] if table.is("table") && call.kind == Kind::Round => item(script, &call.inside)?.relation,
        [table, rest @ ..] if table.is("table") && !rest.first()?.is("table") => item(script, rest)?.relation,
        [function, call, ..] if function.is_any(FUNCTIONS) && call.kind == Kind::Round => {
            let mut relation = item(script, Arguments::new(call).get(0, "data")?)?.relation;
            relation.window = Some(window(script, &mut relation.flow, &nodes[..2], 1));
            script.job.passed_by = Some(Fault::at(at, msg!("reader-only-assigned", function = function.text)));
            relation
        }
        [group, ..] if group.kind == Kind::Round => {
            find(script, &group.inside).or_else(|| from(script, &group.inside, &[]))?
        }
        _ => script.catalog.get(name.word().unwrap_or(name.text)),
    };
    if let Some([options, ..]) = after("options") {
        apply_options(script, &mut relation.flow, &options.inside);
    }
    if after("match_recognize").is_some() {
        decline(script, &mut relation.flow, Fault::at(at, msg!("reader-cep", construct = "MATCH_RECOGNIZE")));
    }
    let as_of =
        after("of").and_then(|time| time.chunk_by(|last, next| last.is(".") || next.is(".")).next()?.last()?.word());
    Some(Item {
        relation,
        names: name.word().into_iter().chain(nodes.last().and_then(Node::word)).collect(),
        as_of,
        at,
    })
}

fn decline(script: &mut Script<'_>, flow: &mut Flow, fault: Fault) {
    flow.fail(fault);
    script.job.record(flow);
}
