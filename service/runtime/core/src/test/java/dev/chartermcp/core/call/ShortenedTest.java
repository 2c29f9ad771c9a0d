package dev.chartermcp.core.call;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ShortenedTest {

    @ParameterizedTest
    @CsvSource({"abc, abc", "abcd, abc…", "a😀b, a😀…", "ab😀, ab…"})
    void noCharacterIsHalved(String text, String shown) {
        assertThat(Shortened.to(3, text)).isEqualTo(shown);
    }
}
