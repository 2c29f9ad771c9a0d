package dev.chartermcp.embedded.ignitionrag.extraction;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.List;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import net.jqwik.api.constraints.Size;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class HtmlTest {
    private static final List<String> TAGS = List.of(
            "<p>",
            "</p>",
            "<s>",
            "</s>",
            "<sup>",
            "</sup>",
            "<sub>",
            "</sub>",
            "<ol reversed>",
            "</ol>",
            "<ul>",
            "<li>",
            "</li>",
            "<table>",
            "</table>",
            "<tr>",
            "<td rowspan=2>",
            "<td colspan=3>",
            "<h2>",
            "</h2>",
            "<br>",
            "<b>");

    @ParameterizedTest
    @CsvSource(delimiterString = "=>", textBlock = """
            10<sup>6</sup> and 10<sup>-3</sup>                         => 10^6 and 10^-3
            2<sup>n + 1</sup>, 2<sup>2<sup>3</sup></sup>               => 2^(n + 1), 2^(2^3)
            <h2>Up to 10<sup>6</sup></h2>                              => ## Up to 10^6
            Article 1<sup>er</sup>, Acme<sup>®</sup><sup><a>[2]</a>    => Article 1er, Acme®[2]
            10<sup>6 </sup>times                                       => 10^6 times
            CO<sub>2</sub>, 101<sub>2</sub>, V<sub>max</sub>           => CO2, 101_2, V_max
            <math><mfrac><mn>1</mn><mn>2</mn></mfrac></math> cup       => 1/2 cup
            <math><msup><mn>10</mn><mn>6</mn></msup></math>            => 10^6
            <s>$50</s> $30                                             => ~~$50~~ $30
            <del>30 </del><ins>14</ins> days                           => ~~30~~ 14 days
            <b style="text-decoration: line-through">$50</b> $30       => ~~$50~~ $30
            <ruby>東京<rp>(</rp><rt>tokyo</rt><rp>)</rp></ruby>        => 東京(tokyo)
            <input type=checkbox checked>Tea <input type=checkbox>Milk => [x] Tea [ ] Milk
            """)
    void inlineMarkupKeepsItsMeaning(String html, String text) {
        assertThat(text(html)).isEqualTo(text);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "<a aria-controls='x y'>Refunds</a><hr><div id=y hidden>14 days</div>",
                "<h3><button>Refunds</button></h3><div hidden>14 days</div>",
                "<h3>When am I refunded?</h3><p hidden>14 days</p>",
                "<h3>Refunds</h3><div hidden=until-found>14 days</div>",
                "<dl><dt>Refunds<dd hidden>14 days</dl>",
                "<p>Refunds<div role=tabpanel hidden>14 days</div>",
                "<details><summary>Refunds</summary>14 days</details>"
            })
    void whatAReaderCanOpenIsRead(String html) {
        Extracted page = Extraction.ofFile("faq.html", html);

        assertThat(page.text()).endsWith("\n14 days");
        assertThat(page.warnings()).isEmpty();
    }

    @Test
    void whatIsNeverShownIsLeftOutWithAWarning() {
        Extracted page = Extraction.ofFile("a.html", "<p>14 days<p hidden>30 days");

        assertThat(page.text()).isEqualTo("14 days");
        assertThat(page.warnings()).singleElement().asString().contains("Hidden text");
    }

    @Test
    void listsKeepTheirNumbersAndDepth() {
        assertThat(text("""
                <ol start=3><li>Lock<ol type=a><li>front<li><p>rear</ol><li value=9>Pay<ul><li>cash</ul><li>Go</ol>
                <ol type=I reversed><li>Two<li>One</ol>""")).isEqualTo("3. Lock\n  a. front\n  b. rear\n9. Pay\n  - cash\n10. Go\n\nII. Two\nI. One");
    }

    @Test
    void everyCellStaysInItsColumn() {
        assertThat(text("""
                <table><tr><th colspan=3>Prices
                <tr><th><th colspan=2>2026
                <tr><td rowspan=2>Tandem<td>Day<td rowspan=3>25<br>euros
                <tr><td>Night
                <tr><td>Trike</table><table><tr><td>a<td>b</table>""").lines())
                .containsExactly(
                        "Prices",
                        "| 2026 | 2026",
                        "Tandem | Day | 25 euros",
                        "Tandem | Night | 25 euros",
                        "Trike | | 25 euros",
                        "",
                        "a | b");
    }

    @Test
    void spansThatMultiplyPastTheLimitAreRefused() {
        String wide = "<td colspan=1000 rowspan=0>word".repeat(5);

        assertThatThrownBy(() -> text("<table><tr>" + wide + "<tr>".repeat(100_000)))
                .hasMessageContaining("characters of text");
    }

    @Property(tries = 300, seed = "4")
    void noWordIsLostUnderAnyMarkup(@ForAll @Size(min = 1, max = 80) List<@IntRange(max = 21) Integer> tags) {
        List<String> words =
                IntStream.range(0, tags.size()).mapToObj(i -> "w" + i + "x").toList();
        StringBuilder html = new StringBuilder();
        IntStream.range(0, tags.size()).forEach(i -> html.append(TAGS.get(tags.get(i)) + words.get(i)));

        assertThat(text(html.toString())).contains(words);
    }

    private static String text(String html) {
        return Extraction.ofFile("page.html", html).text();
    }
}
