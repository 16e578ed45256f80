//! An even choice among too many.

/// Every `stride`-th id of some runs, with the stride chosen to give at most about `most`.
pub fn sample<'a>(runs: impl Iterator<Item = &'a [u32]> + Clone, most: usize) -> std::vec::IntoIter<u32> {
    let stride = runs.clone().map(<[u32]>::len).sum::<usize>().div_ceil(most).next_power_of_two();
    let (mut chosen, mut place) = (Vec::new(), 0);
    for run in runs {
        while place < run.len() {
            chosen.push(run[place]);
            place += stride;
        }
        place -= run.len();
    }
    chosen.into_iter()
}

/// For the runs of a search by time. Those have some ids on either side of the view, which must not thin out the rest.
pub fn sample_near<'a>(runs: impl Iterator<Item = &'a [u32]> + Clone, most: usize) -> std::vec::IntoIter<u32> {
    const USUALLY_OUT_OF_VIEW: usize = 256;
    sample(runs, most + USUALLY_OUT_OF_VIEW)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_sample_is_even_across_runs() {
        let ids: Vec<u32> = (0..1000).collect();
        assert_eq!(sample(ids.chunks(64), 5).collect::<Vec<_>>(), [0, 256, 512, 768]);
        assert_eq!(sample(ids.chunks(7), 1000).count(), 1000);
    }
}
