package dev.chartermcp.embedded.ignitionrag.expressions;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.chartermcp.common.Json;
import dev.chartermcp.embedded.ignitionrag.workflows.Flow;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import tools.jackson.databind.node.ObjectNode;

class TemplatesTest {
    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            a        | {}                 | NO
            a.b      | {}                 | NO
            a.b.c    | {'a':{}}           | NO
            a.b      | {'a':null}         | NO
            a.0      | {'a':[]}           | NO
            a        | {'a':null}         | NO
            a        | {'a':false}        | NO
            a        | {'a':''}           | NO
            a        | {'a':[]}           | NO
            a        | {'a':0}            | NO
            a        | {'a':0.0}          | NO
            a.length | {'a':[]}           | NO
            a.length | {'a':''}           | NO
            a.length | {'a':'x'}          | YES
            a.length | {'a':[0]}          | YES
            a        | {'a':0.5}          | YES
            a        | {'a':true}         | YES
            a        | {'a':{}}           | YES
            承認     | {'承認':'はい'}    | YES""")
    void exactlyOneOfASectionAndItsInverseIsWritten(String name, String value, String expected) {
        assertThat(Templates.text("{{#%1$s}}YES{{/%1$s}}{{^%1$s}}NO{{/%1$s}}".formatted(name), scope(value)))
                .isEqualTo(expected);
    }

    @Test
    void anItemThatLacksAFieldDoesNotHaveIt() {
        assertThat(Templates.text(
                        "{{#users}}{{name}}{{#isAdmin}}*{{/isAdmin}}{{^-last}}, {{/-last}}{{/users}}",
                        scope("{'users':[{'name':'a','isAdmin':true},{'name':'b'}]}")))
                .isEqualTo("a*, b");
    }

    @Test
    void numbersAreWrittenInFullAndATextHidesNoField() {
        assertThat(Templates.text(
                        "{{a}} {{b}} {{c}} {{d}} {{t.length}} {{#t}}{{length}}{{/t}}",
                        scope("{'a':0.0000001,'b':1e3,'c':10.50,'d':12345678901234567890,'t':'é🙂','length':9}")))
                .isEqualTo("0.0000001 1000 10.50 12345678901234567890 2 9");
    }

    @ParameterizedTest
    @ValueSource(strings = {"{'id':null}", "{'id':''}"})
    void anEmptyValueMayFillAParameterButNotASegmentOfAUrl(String value) {
        assertThat(Templates.url("https://a.example/v{{id}}?p=/{{id}}", scope(value)))
                .isEqualTo("https://a.example/v?p=/");
        for (String path : List.of("/users/{{id}}", "/users/{{id}}/keys", "/users/{{id}}?all=1")) {
            assertThatThrownBy(() -> Templates.url("https://a.example" + path, scope(value)))
                    .hasMessageContaining("empty or null");
        }
    }

    private static ObjectNode scope(String value) {
        return Json.object().set("value", Flow.json(value));
    }
}
