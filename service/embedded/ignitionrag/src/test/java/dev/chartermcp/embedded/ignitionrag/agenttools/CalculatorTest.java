package dev.chartermcp.embedded.ignitionrag.agenttools;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.chartermcp.embedded.ApiException;
import java.math.BigDecimal;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.Chars;
import net.jqwik.api.constraints.StringLength;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class CalculatorTest {
    @ParameterizedTest
    @CsvSource({
        "-2 ^ 2, -4",
        "2 ** 3 ^ 2, 512",
        "7 % 4, 3",
        "16 ^ .5, 4",
        "8 / 4 / 2, 1",
        "2 ^ -1, 0.5",
        "10 ^ 99, 1E+99"
    })
    void calculates(String expression, String value) {
        assertThat(Calculator.evaluate(expression)).isEqualTo(value);
    }

    @ParameterizedTest
    @ValueSource(strings = {"1 / 0", "2 +", "9 ^ 9 ^ 9 ^ 9", "1e999999999 % 7", "(-1) ^ 0.5", "x", "1,000", "(1", "()"})
    void refusesWhatHasNoValue(String expression) {
        assertThatThrownBy(() -> Calculator.evaluate(expression)).hasMessageContaining("cannot be worked out");
    }

    @Property(seed = "1", tries = 200)
    void agreesWithJava(@ForAll short a, @ForAll short b, @ForAll short c) {
        assertThat(Calculator.evaluate(a + " - " + b + " * (" + c + " + " + a + ")"))
                .isEqualTo(String.valueOf(a - (long) b * (c + a)));
    }

    @Property(seed = "1", tries = 3000)
    void anyTextGivesANumberOrARefusal(
            @ForAll @StringLength(max = 12) @Chars({'0', '9', '.', 'e', '^', '-', '/', '%', '(', ')'}) String text) {
        try {
            assertThat(new BigDecimal(Calculator.evaluate(text)).precision()).isLessThan(70);
        } catch (ApiException refusal) {
            assertThat(refusal).hasMessageContaining("cannot be worked out");
        }
    }
}
