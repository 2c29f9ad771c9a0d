package dev.chartermcp.embedded.ignitionrag.expressions;

import static dev.chartermcp.embedded.ignitionrag.workflows.Flow.assertJson;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.chartermcp.common.Json;
import dev.chartermcp.embedded.ignitionrag.TestBackend;
import dev.chartermcp.embedded.ignitionrag.workflows.Flow;
import java.time.Duration;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import tools.jackson.databind.JsonNode;

class ScriptTest {
    @ParameterizedTest
    @ValueSource(
            strings = {
                "new Date(0).toLocaleDateString('fr-FR')",
                "new Date(0).toLocaleString(['de'])",
                "new Date(0).toLocaleTimeString('en-US', {timeZone: 'Asia/Tokyo'})",
                "new Date(0).toLocaleDateString(undefined, {month: 'long'})",
                "(1234.5).toLocaleString('de-DE')",
                "(5).toLocaleString('en-US', {style: 'currency', currency: 'USD'})",
                "[1].toLocaleString('fr')",
                "'i'.toLocaleUpperCase('tr')",
                "'a2'.localeCompare('a10', undefined, {numeric: true})",
                "new Intl.NumberFormat('fr').format(1)"
            })
    void aLocaleOrAnOptionIsRefusedRatherThanIgnored(String expression) {
        assertThatThrownBy(() -> run("return " + expression, "{}")).hasMessageContaining("Intl");
    }

    /** The expected values are Node's. */
    @Test
    void withoutALocaleNumbersAndNamesAreTreatedAsInEnglish() {
        assertJson(
                run(
                        "return [(-1234567.8916).toLocaleString(), (999).toLocaleString('en-US'),"
                                + " ...value.sort((a, b) => a.localeCompare(b))]",
                        "['Zoe','Émile','adam','Eve','eve','Adam']"),
                "['-1,234,567.892','999','adam','Adam','Émile','eve','Eve','Zoe']");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            {total: value.absent * 2}     | NaN at
            [1 / 0]                       | Infinity
            new Date('31/12/2026')        | Invalid Date
            {tags: new Set([1])}          | a Set
            new Map([[1, 2]])             | a Map
            [1].map(async n => n)         | a Promise""")
    void aResultThatJsonWouldChangeFails(String expression, String named) {
        assertThatThrownBy(() -> run("return " + expression, "{}")).hasMessageContainingAll(named, "JSON cannot hold");
    }

    @Test
    void aLongIdKeepsEveryDigit() {
        String ids = "{'id':1234567890123456789,'big':[-123456789012345678901234567890],'small':9007199254740991}";

        assertJson(run("return value", ids), ids);
        assertJson(run("return [`#${value.id}`, typeof value.small]", ids), "['#1234567890123456789','number']");
    }

    @Test
    void theClockIsRealAndNoTwoRunsDrawTheSameNumbers() {
        long before = System.currentTimeMillis();
        JsonNode first = run("return [Date.now(), Math.random()]", "{}");

        assertThat(first.get(0).asLong()).isBetween(before, System.currentTimeMillis());
        assertThat(run("return Math.random()", "{}")).isNotEqualTo(first.get(1));
    }

    @Test
    void codeThatReturnsNothingGivesNullAndTheRunSaysSo() {
        JsonNode run = Flow.through(TestBackend.shared().newTenant(), "transform.code", "{'code':'value.a + 1'}")
                .run("{'a':1}");

        assertJson(run.path("output"), "{'result':null}");
        assertThat(run.at("/warnings/0").asString()).contains("returned nothing");
    }

    private static JsonNode run(String code, String value) {
        return Script.run(code, Json.object().set("value", Flow.json(value)), Duration.ofSeconds(30))
                .result();
    }
}
