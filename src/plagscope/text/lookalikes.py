"""Cyrillic and Greek letters that pass for Latin ones."""

TO_LATIN = dict(
    zip(
        "АВЕКМНОРСТУХЅІЈԚԜӀаеорсухѕіјԁԛԝһӏ" + "ΑΒΕΖΗΙΚΜΝΟΡΤΥΧϹαικνορυχϲϳ",
        "ABEKMHOPCTYXSIJQWIaeopcyxsijdqwhl" + "ABEZHIKMNOPTYXCaikvopuxcj",
        strict=True,
    )
)
