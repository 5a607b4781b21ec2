//! Lists of trips, plain and as `.scen` files.

use gridhop::route::Queries;

#[test]
fn queries_as_people_have_them() {
    let read = |text: &str| {
        let word = |query: gridhop::route::Query| format!("{:?}{:?}", query.from, query.to);
        Vec::from_iter(
            Queries::new(text.as_bytes()).map(|item| item.map_or_else(|error| error.to_string(), word)),
        )
        .join(" ")
    };
    let lists = [
        "1 2 3 4\n5 6 7 8\n",
        "\u{feff}\r\n1,2 3,4 \r\r5;6\t7\u{a0}8",
        "version 1\n0 my map\t9 9\t2 1 4 3\t2.8\n0\tm\t9\t9\t6\t5\t8\t7",
        "version 1\n0\tmy 1 map\t9\t9\t2\t1\t4\t3\t2.8\r\n0 m 9 9 6 5 8 7 2.8\n\n",
    ];
    lists.into_iter().for_each(|text| assert_eq!(read(text), "(1, 2)(3, 4) (5, 6)(7, 8)", "{text}"));
    let faults = [
        ("1 2 3 4\r\n1 2 3\n1 2 3 4", "(1, 2)(3, 4) 2:6: expected four whole numbers"),
        ("1 2 -3 4", "1:5: expected four"),
        ("1 2 3 4 5", "1:9: expected four"),
        ("version 1\n0 m 9 9 1 2.5 3 4 5", "2:11: expected a .scen line"),
        (&"1".repeat(5000), "1:1: expected a line of at most"),
    ];
    for (text, start) in faults {
        assert!(
            read(text).starts_with(start) && read(text).matches("expected").count() == 1,
            "{}",
            read(text)
        );
    }
}
