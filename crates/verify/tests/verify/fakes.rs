use shingi_verify::{Manipulation, Verdict, check_summary, pseudo_fakes};

#[test]
fn each_manipulation_changes_one_thing() {
    for (manipulation, text, fake) in [
        (Manipulation::Negation, "町は対策を打ち出していない。", "町は対策を打ち出している。"),
        (Manipulation::Negation, "除雪に取り組む。", "除雪に取り組まない。"),
        (Manipulation::Negation, "窓口を設置。", "窓口を設置しない。"),
        (Manipulation::Exchange, "農協が商工会を支援する。", "商工会が農協を支援する。"),
        (Manipulation::Antonym, "補助を拡大する。", "補助を縮小する。"),
    ] {
        assert_eq!(pseudo_fakes(text, &[manipulation], 1), [(manipulation, fake.to_owned())]);
    }
    assert_eq!(pseudo_fakes("窓口を設置。", &[Manipulation::Number, Manipulation::Name], 1), []);
}

#[test]
fn the_checker_supports_no_fake_of_a_plain_sentence() {
    let text = "青森の農協が商工会を支援し、補助を120万円に拡大する。";
    for seed in 0..10 {
        let fakes = pseudo_fakes(text, &Manipulation::ALL, seed);
        assert_eq!(fakes.len(), Manipulation::ALL.len());
        for (_, fake) in fakes {
            assert_ne!(check_summary(&fake, text, None).verdict, Verdict::Supported, "{fake}");
        }
    }
}
