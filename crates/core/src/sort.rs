//! Stable sorts that share one copy of the standard sort, which otherwise adds 3 KB to the page at each use.

use std::cmp::Ordering;

/// As the slice method of this name.
pub fn sort_by<T>(items: &mut [T], order: impl Fn(&T, &T) -> Ordering) {
    if items.is_sorted_by(|left, right| order(left, right).is_le()) {
        return;
    }
    let mut places = sorted_places(items.len(), &|left, right| order(&items[left], &items[right]));
    for index in 0..items.len() {
        // An item from an earlier place has been swapped away since, to where `places` now says.
        while places[index] < index {
            places[index] = places[places[index]];
        }
        items.swap(index, places[index]);
    }
}

/// As the slice method of this name.
pub fn sort_by_key<T, K: Ord>(items: &mut [T], key: impl Fn(&T) -> K) {
    sort_by(items, |left, right| key(left).cmp(&key(right)));
}

#[inline(never)]
fn sorted_places(length: usize, order: &dyn Fn(usize, usize) -> Ordering) -> Vec<usize> {
    let mut places: Vec<usize> = (0..length).collect();
    places.sort_by(|&left, &right| order(left, right));
    places
}

#[cfg(test)]
mod tests {
    #[test]
    fn agrees_with_the_standard_stable_sort() {
        for length in 0..40 {
            let mut ours: Vec<(u32, u32)> =
                (0..length).map(|place| ((place * place * 7 + length) % 11, place)).collect();
            let mut standard = ours.clone();
            super::sort_by_key(&mut ours, |item| item.0);
            standard.sort_by_key(|item| item.0);
            assert_eq!(ours, standard);
        }
    }
}
