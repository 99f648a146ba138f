//! Prints the predicates and quantities of each sentence on standard input.

use shingi_japanese::Document;

fn main() -> std::io::Result<()> {
    let text = std::io::read_to_string(std::io::stdin())?;
    for sentence in Document::new(&text).sentences() {
        let word = |at: usize| sentence.bunsetsu()[at].span.slice(&text);
        println!("{}", (0..sentence.bunsetsu().len()).map(word).collect::<Vec<_>>().join("|"));
        for it in sentence.predicates() {
            print!("  {} {:?} {:?} {}", word(it.bunsetsu), it.polarity, it.tense, it.modality.name());
            it.arguments.iter().for_each(|argument| print!(" {:?}={}", argument.case, word(argument.bunsetsu)));
            it.conditions.iter().for_each(|&at| print!(" if={}", word(at)));
            it.quoted_by.iter().for_each(|&at| print!(" quoted_by={}", word(at)));
            println!();
        }
        for it in sentence.quantities() {
            let (written, measures) = (it.span.slice(&text), it.measures.map(|noun| noun.slice(&text)));
            println!("  {written} = {:?} {:?} {:?} {:?} of {measures:?}", it.value, it.unit, it.bound, it.change);
        }
    }
    Ok(())
}
