package dev.chartermcp.embedded.ignitionrag.chunking;

import static org.assertj.core.api.Assertions.assertThat;

import dev.chartermcp.embedded.ignitionrag.TestBackend;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class ChunkingTest {
    @Test
    void proseIsCutBetweenSentencesEvenWithoutLineBreaks() {
        List<String> chunks = Prose.split("Le pain lève, p. ex. pendant 2.5 heures. Il cuit ensuite. ".repeat(60));

        assertThat(chunks)
                .hasSizeGreaterThan(3)
                .allSatisfy(chunk -> assertThat(chunk).matches("(Le pain|Il cuit).*(heures|ensuite)\\."));
    }

    @Test
    void markdownSectionsCarryTheirHeadingsAndKeepCodeWhole() {
        assertThat(new MarkdownHeadings().split("""
                Preface.

                Guide
                =====
                ## Install
                ```sh
                # not a heading
                ```
                ## Empty
                ## Run
                Start it.
                """))
                .containsExactly(
                        "Preface.",
                        "Guide > Install\n```sh\n# not a heading\n```",
                        "Guide > Empty",
                        "Guide > Run\nStart it.");
    }

    @Test
    void markdownThatLostItsLineBreaksIsStillCutAtHeadings() {
        String words = "Some words follow here. ".repeat(20);

        assertThat(new MarkdownHeadings().split("# Guide " + words + "## Install " + words + "### Run " + words))
                .extracting(chunk -> chunk.split(" Some", 2)[0])
                .containsExactly("# Guide", "## Install", "### Run");
    }

    @Test
    void articlesAreCutWhereTheyStartAndNotWhereTheyAreCited() {
        assertThat(NumberedProvisions.ARTICLES.split("""
                TITRE Ier
                Article premier
                Le bail est écrit.
                Article 2 du code ne s'applique pas.
                Chapitre II : Loyer
                Art. L. 145-1 bis
                Le loyer est mensuel.
                """))
                .containsExactly(
                        "TITRE Ier > Article premier\nLe bail est écrit.\nArticle 2 du code ne s'applique pas.",
                        "TITRE Ier > Chapitre II : Loyer > Art. L. 145-1 bis\nLe loyer est mensuel.");
        assertThat(NumberedProvisions.ARTICLES.split("Article 1. Rent is monthly. Article 2. Pets are welcome."))
                .containsExactly("Article 1. Rent is monthly.", "Article 2. Pets are welcome.");
    }

    @Test
    void sectionsNestByTheirNumbers() {
        assertThat(NumberedProvisions.SECTIONS.split("""
                Section 4 Storage
                4.1 Labels
                Each drum is labelled, at
                1.5 metres from the floor.
                4.1.1 Colours
                Red marks acids.
                § 5 Disposal
                Drums go back.
                """))
                .containsExactly(
                        "Section 4 Storage > 4.1 Labels\nEach drum is labelled, at\n1.5 metres from the floor.",
                        "Section 4 Storage > 4.1 Labels > 4.1.1 Colours\nRed marks acids.",
                        "§ 5 Disposal\nDrums go back.");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "item,price\nTea,\"3,50\"\nRye bread,\"4,20\"",
                "item;price\nTea;3,50\nRye bread;4,20",
                "```csv\nitem;price\nTea;3,50\nRye bread;4,20\n```",
                "sep=;\nitem;price\nTea;3,50\n;\n\nRye bread;4,20",
                "item\tprice\t\nTea\t3,50\t\nRye bread\t4,20\t",
                "\"item\", \"price\"\n Tea , \"3,50\"\n\"Rye bread\", \"4,20\""
            })
    void aTableReadsTheSameHoweverItWasSaved(String csv) {
        assertThat(new CsvRows().split(csv)).containsExactly("item: Tea; price: 3,50\nitem: Rye bread; price: 4,20");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "Alice,Paris\nBob,Lyon\nCleo,Nice",
                "Alice,30,Paris\nBob,41,Lyon",
                "Alice,1990\nBob,1985",
                "Alice,n/a\nBob,41\nCleo,12",
                "ann@x.test,Admin\nbob@x.test,Guest",
                "van Dyke,Kansas City\nMoreau,Lyon",
                "2026-01-02,3 kg\n2026-01-03,5 kg"
            })
    void aFirstRowThatMayBeDataLabelsNothing(String csv) {
        assertThat(new CsvRows().split(csv)).containsExactly(csv.replace(",", " | "));
    }

    @Test
    void aFirstRowThatMayBeAHeaderStaysAboveEveryPassage() {
        assertThat(new CsvRows().split("Rider,Depot\n" + "Bob,Lyon\n".repeat(200)))
                .hasSizeGreaterThan(1)
                .allMatch(chunk -> chunk.startsWith("Rider | Depot\nBob | Lyon"));
    }

    @ParameterizedTest
    @CsvSource(delimiterString = "=>", textBlock = """
            Rider,Age/Bob,41                    => Rider: Bob; Age: 41
            rider,depot/Bob,Lyon                => rider: Bob; depot: Lyon
            Name,Depot/Bob,Lyon                 => Name: Bob; Depot: Lyon
            Region,2025/North,7                 => Region: North; 2025: 7
            name,age,town/Bob,41                => name: Bob; age: 41/Empty columns: town
            name;age;town/Al/Bo;4,5/Cy;6;Nice   => name: Al/name: Bo; age: 4,5/name: Cy; age: 6; town: Nice
            name,a,b,c/Al/Bo/Cy/Di/Ed/Flo,1,2,3 => name: Al/name: Bo/name: Cy/name: Di/name: Ed/name: Flo; a: 1; b: 2; c: 3
            """)
    void aHeaderLabelsRowsOfAnyLength(String csv, String passage) {
        assertThat(new CsvRows().split(csv.replace('/', '\n'))).containsExactly(passage.replace('/', '\n'));
    }

    @Test
    void aTitleAboveTheHeaderIsKeptApartAndRowsStayWhole() {
        List<String> chunks = new CsvRows().split("Price list,,\n\nitem,size,price\n" + "Tea,large,3\n".repeat(100));

        assertThat(chunks.get(0)).isEqualTo("Price list");
        assertThat(chunks.stream().skip(1).flatMap(String::lines))
                .hasSize(100)
                .containsOnly("item: Tea; size: large; price: 3");
    }

    @Test
    void exportDetailsAboveTheHeaderAreNotTakenForIt() {
        assertThat(new CsvRows().split("Exported by,Ann,,\nitem,size,colour,price\nTea,large,green,3"))
                .containsExactly("Exported by Ann", "item: Tea; size: large; colour: green; price: 3");
    }

    @Test
    void aThreadIsCutIntoItsMessages() {
        assertThat(new EmailThread().split("""
                From: Ada
                Subject: Re: Launch

                Friday works.

                Le 3 mars 2026, Bob a écrit :
                > Friday?
                > -----Original Message-----
                > From: Eve
                >
                > When do we launch?
                """))
                .containsExactly(
                        "Subject: Re: Launch\nFrom: Ada\n\nFriday works.",
                        "Subject: Re: Launch\nLe 3 mars 2026, Bob a écrit :\nFriday?",
                        "Subject: Re: Launch\nFrom: Eve\n\nWhen do we launch?");
    }

    @Test
    void semanticChunksEndWhereTheTopicChanges() {
        String bread = "Knead the bread dough for ten minutes by hand. Let the dough rise before you bake the bread."
                + " Bake the loaf in a hot oven until the crust is brown.";
        String planets =
                "Jupiter is the largest planet in the solar system. Saturn is the planet that has the widest rings."
                        + " Neptune is the planet that orbits farthest from the sun.";

        assertThat(chunking()
                        .split(bread + " " + planets, Strategy.SEMANTIC, List.of())
                        .chunks())
                .containsExactly(bread, planets);
    }

    @Test
    void aStrategyThatDoesNotFitGivesWayAndSaysSo() {
        Chunking.Result result =
                chunking().split("Just a note.", Strategy.CSV_ROW_GROUPED, List.of(Strategy.LEGAL_ARTICLE));

        assertThat(result.chunks()).containsExactly("Just a note.");
        assertThat(result.reason()).isEqualTo("default-fallback");
        assertThat(result.warnings()).singleElement().asString().contains("csv-row-grouped");
    }

    private static Chunking chunking() {
        return TestBackend.shared().bean(Chunking.class);
    }
}
