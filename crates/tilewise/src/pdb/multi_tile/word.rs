//! Short sequences of small numbers packed in a word, and the ranking of the permutations of a
//! multiset.

/// Up to 16 numbers below 16, the first lowest. Whoever holds a word knows its length.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Word(pub u64);

impl Word {
    #[inline]
    pub fn at(self, place: usize) -> usize {
        (self.0 >> (4 * place)) as usize & 15
    }

    #[inline]
    pub fn letters(self, length: usize) -> impl Iterator<Item = usize> + Clone {
        (0..length).map(move |place| self.at(place))
    }

    /// The word that has, at each place, the letter from the place that `sources` names there.
    #[inline]
    pub fn shuffled(self, sources: Self, length: usize) -> Self {
        sources.letters(length).map(|source| self.at(source)).collect()
    }
}

impl FromIterator<usize> for Word {
    #[inline]
    fn from_iter<I: IntoIterator<Item = usize>>(letters: I) -> Self {
        let placed = letters.into_iter().zip(0..).map(|(letter, at)| (letter as u64) << (4 * at));
        Self(placed.sum())
    }
}

/// How often each letter occurs.
pub(super) type LetterCounts = [u8; 16];

/// The number of different words with these letters.
pub(super) fn count_orders(counts: &LetterCounts) -> u64 {
    let factorial = |number: u8| (1..=u64::from(number)).product::<u64>();
    counts.iter().fold(factorial(counts.iter().sum()), |count, &same| count / factorial(same))
}

/// All the different words that have the same letters, in ascending order. A `u16` can number them.
#[derive(Debug)]
pub(super) struct Orders {
    pub length: usize,
    pub words: Vec<Word>,
}

impl Orders {
    pub fn new(mut counts: LetterCounts) -> Self {
        fn extend(ending: u64, left: &mut LetterCounts, words: &mut Vec<Word>) {
            if *left == [0; 16] {
                words.push(Word(ending));
            }
            for letter in 0..16 {
                if left[letter] > 0 {
                    left[letter] -= 1;
                    extend(ending << 4 | letter as u64, left, words);
                    left[letter] += 1;
                }
            }
        }
        let mut words = Vec::new();
        extend(0, &mut counts, &mut words);
        Self { length: counts.iter().sum::<u8>().into(), words }
    }

    /// The number of `word`, which is one of them.
    #[inline]
    pub fn rank(&self, word: Word) -> u16 {
        self.words.partition_point(|&other| other < word) as u16
    }
}
