package dev.chartermcp.embedded.ignitionrag.expressions;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.chartermcp.common.Json;
import dev.chartermcp.embedded.ignitionrag.workflows.Flow;
import java.math.BigDecimal;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import tools.jackson.databind.node.ObjectNode;

class ConditionTest {
    private static final String VALUE =
            "{'a':3,'b':4,'price':10,'whole':2.0,'cents':0.1,'list':[5,6,7],'id':9007199254740993,'zero':0,'word':'Été'}";

    @ParameterizedTest
    @ValueSource(
            strings = {
                "value.a / value.b > 0.5",
                "value.price * 1.2 > 10",
                "3 / 4 == 0.75",
                "1 + 0.5 == 1.5 && 1.5 - 1 == 0.5",
                "size(value.list) / 2 == 1.5",
                "value.cents + 0.2 == 0.3",
                "value.cents * 3 <= 0.3",
                "value.whole % 2 == 0 && 7.5 % 2 == 1.5 && -7 % 3 == -1",
                "value.list[value.whole] == 7 && value.list[value.b / 2] == 7",
                "value.list[size(value.list) - 1] == 7",
                "value.whole in [1, 2] && value.whole == 2 && value.a == 3.0",
                "int(7 / 2) == 3 && double(value.a) / 2.0 == 1.5",
                "string(value.whole) == '2'",
                "value.id - 1 == 9007199254740992 && value.id != 9007199254740992",
                "9223372036854775807 + 1 > 0",
                "value.zero == 0 || 1 / value.zero > 0",
                "1 / value.zero > 0 || value.zero == 0",
                "value.word + '!' == 'Été!' && size(value.word) == 3 && value.word.matches('(?i)^éTÉ$')",
                "value.list + [8] == [5, 6, 7, 8] && size(value.list.filter(n, n % 2 == 1)) == 2",
                "timestamp('2026-01-02T00:00:00Z') - duration('24h') == timestamp('2026-01-01T00:00:00Z')"
            })
    void holds(String expression) {
        assertThat(new Condition(expression).holds(scope(VALUE))).isTrue();
        assertThat(new Condition("!(" + expression + ")").holds(scope(VALUE))).isFalse();
    }

    @ParameterizedTest
    @CsvSource({
        "1.0 / value.zero > 0, divides by zero",
        "value.a % 0 == 0, divides by zero",
        "value.word * 2 > 0, overload",
        "value.list[value.a / 2] == 6, 1.5"
    })
    void failsWhereThereIsNoAnswer(String expression, String cause) {
        assertThatThrownBy(() -> new Condition(expression).holds(scope(VALUE)))
                .hasFieldOrPropertyWithValue("code", "EXPRESSION_FAILED")
                .hasMessageContaining(cause);
    }

    @Test
    void sumsOfMoneyAreExactHoweverTheirNumbersAreWritten() {
        Condition inverse = new Condition(
                "value.a + value.b == value.sum && value.sum - value.b == value.a && value.a * value.b == value.product"
                        + " && value.product / value.b == value.a");
        Random random = new Random(7);
        for (int trial = 0; trial < 500; trial++) {
            BigDecimal a = BigDecimal.valueOf(random.nextInt(20_000) - 10_000, random.nextInt(3));
            BigDecimal b = BigDecimal.valueOf(random.nextInt(1_000) + 1, random.nextInt(3));
            String value = "{'a':%s,'b':%s,'sum':%s,'product':%s}".formatted(a, b, a.add(b), a.multiply(b));

            assertThat(inverse.holds(scope(value))).as(value).isTrue();
        }
    }

    private static ObjectNode scope(String value) {
        return Json.object().set("value", Flow.json(value));
    }
}
