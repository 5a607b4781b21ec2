use super::printer::Printer;

/// Every length of number, at both its ends and with zeros inside.
fn numbers() -> Vec<u32> {
    let around = |power: u32| [power - 1, power, power + 1, power + power / 100];
    (0..2100).chain((1..10).flat_map(|zeros| around(10u32.pow(zeros)))).chain([u32::MAX - 1]).collect()
}

fn text(print: impl FnOnce(&mut Printer)) -> String {
    let mut printer = Printer::default();
    print(&mut printer);
    String::from_utf8(printer.take().to_vec()).unwrap()
}

#[test]
fn lines_match_the_standard_formatter() {
    let expected: String = numbers().iter().map(|number| format!("{number}\n")).collect();
    assert_eq!(text(|printer| printer.lines(&numbers())), expected);
    assert_eq!(text(|printer| printer.lines(&[u32::MAX])), "-1\n");
}

#[test]
fn case_numbers_count_on_across_every_length() {
    for numbers in [numbers(), vec![u32::MAX; 2000]] {
        let starts = (3..10).map(|zeros| 10u32.pow(zeros) - 1000).chain([u32::MAX - numbers.len() as u32]);
        for printed in starts {
            let line = |(number, case)| format!("#{case} {number}\n");
            let expected: String = numbers.iter().zip(printed + 1..=u32::MAX).map(line).collect();
            assert_eq!(text(|printer| printer.numbered_lines(printed, &numbers)), expected);
        }
    }
}

#[test]
fn pairs_match_the_standard_formatter() {
    for number in numbers() {
        let printed = text(|printer| printer.numbered(number, &[number; 2]));
        assert_eq!(printed, format!("#{number} {number} {number}\n"));
    }
}
