//! The pictures and texts of the skills, the loading card, the tally and the ending.

use gridcast::wolf3d::{Data, Picture};

use super::synthetic::{Files, alone, colour, texels};

/// The chunks of the first skill, the loading card, the hero's two breaths, the victor, `0`, `A` and `!`.
#[test]
fn each_numbering_has_the_cards_pictures_in_its_own_chunks() {
    use Picture::{Loading, Skill, TallyHero, TallyLetter, Victor};
    for (files, count, chunks) in [
        (Files::wolf("WL1"), 144, [31, 146, 55, 96, 97, 57, 68, 94]),
        (Files::wolf("WL6"), 132, [19, 134, 43, 84, 85, 45, 56, 82]),
        (Files::wolf("WL1"), 141, [30, 143, 52, 93, 94, 54, 65, 91]),
        (Files::wolf("WL1"), 136, [30, 138, 48, 88, 89, 50, 61, 87]),
        (Files::spear("SDM"), 125, [21, 127, 31, 72, 73, 33, 44, 70]),
        (Files::spear("SOD"), 147, [21, 149, 36, 77, 78, 38, 49, 75]),
    ] {
        let data = Data::open(files.with_graphics(count, 0, &[]).save()).unwrap();
        let [zero, a, bang] = ['0', 'a', '!'].map(TallyLetter);
        let pictures = [
            Skill(1),
            Loading,
            TallyHero(0),
            TallyHero(1),
            Victor,
            zero,
            a,
            bang,
        ];
        assert_eq!(
            pictures.map(|it| data.picture(it).unwrap().size()[1]),
            chunks
        );
        for absent in [Skill(0), Skill(5), TallyHero(2), TallyLetter('?')] {
            assert!(data.picture(absent).is_err(), "{absent:?}");
        }
    }
}

#[test]
fn each_numbering_has_its_ending_and_a_damaged_one_costs_only_itself() {
    // Every glyph is one dot.
    let font = [vec![1, 0], [2, 3].repeat(256), vec![1; 257]].concat();
    for (count, chunk, episode) in [(144, 155, 1), (132, 148, 6), (141, 153, 2), (136, 143, 1)] {
        let text = b"^P\r\n^L16,100\r\n^C04x\r\n^P\r\n^E".to_vec();
        let files = Files::wolf("WL6").with_graphics(count, 0, &[(1, font.clone()), (chunk, text)]);
        let data = Data::open(files.save()).unwrap();
        let pages = data.ending_pages(episode).unwrap();
        assert_eq!(
            Vec::from_iter(pages.iter().map(|it| it.size())),
            [[320, 200]; 2]
        );
        let (scene, page) = alone(pages[0].clone());
        assert_eq!(texels(&scene, page)[16 * 320 + 100], colour(4));
        assert!(
            [0, 3, 7]
                .iter()
                .all(|&other| data.ending_pages(other).is_err())
        );
    }
}

#[test]
fn spear_of_destiny_ends_in_pictures_and_its_demo_in_none() {
    let open = |name, count| Data::open(Files::spear(name).with_graphics(count, 0, &[]).save());
    let pages = open("SOD", 147).unwrap().ending_pages(1).unwrap();
    let chunks = Vec::from_iter(pages.iter().map(|it| it.size()[1]));
    assert_eq!(chunks, [81, 83, 84, 85, 86, 87, 88, 89, 82]);
    assert!(
        open("SDM", 125)
            .unwrap()
            .ending_pages(1)
            .unwrap()
            .is_empty()
    );
}
