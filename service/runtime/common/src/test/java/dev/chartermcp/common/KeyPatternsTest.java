package dev.chartermcp.common;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.Chars;
import net.jqwik.api.constraints.StringLength;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class KeyPatternsTest {
    @ParameterizedTest
    @CsvSource(
            delimiter = ' ',
            value = {
                "a*c abbc true",
                "a*c abcd false",
                "a?c a🙂c true",
                "a?c ac false",
                "[a-c]x bx true",
                "[^a]x ax false",
                "[^a]x bx true",
                "[a^*] * true",
                "[\\]] ] true",
                "a\\*c a*c true",
                "a\\*c abc false",
                "a.c abc false",
                "(a|b)+] (a|b)+] true",
                "a\\ a\\ true",
                "A a false"
            })
    void globsFollowRedis(String glob, String key, boolean matches) {
        assertThat(KeyPatterns.glob(glob).test(key)).isEqualTo(matches);
    }

    @Property(seed = "5", tries = 300)
    void anEscapedKeyMatchesItselfAndNothingLonger(@ForAll @StringLength(max = 30) String key) {
        String glob = key.replaceAll("[*?\\[\\\\]", "\\\\$0");

        assertThat(KeyPatterns.glob(glob)).accepts(key).rejects(key + "x");
    }

    @Property(seed = "5", tries = 2000)
    void aGlobIsRefusedOrMatchesOnlyKeysWithItsPrefix(
            @ForAll @Chars({'a', 'b', '*', '?', '[', ']', '^', '-', '\\'}) @StringLength(max = 5) String glob,
            @ForAll @Chars({'a', 'b', '-'}) @StringLength(max = 3) String key) {
        try {
            assertThat(!KeyPatterns.glob(glob).test(key) || key.startsWith(KeyPatterns.prefixOf(glob)))
                    .isTrue();
        } catch (InvalidPatternException refusal) {
            assertThat(glob).contains("[");
        }
    }

    @Test
    void manyCountsInsideOneRepeatAreRefusedBeforeTheyAreWrittenOut() {
        assertThatThrownBy(() -> KeyPatterns.regex("(" + "a{999}".repeat(169) + "){100}"))
                .hasMessageContaining("repeats");
    }

    /** A backtracking matcher would not finish either of these. */
    @Test
    void patternsThatBacktrackBadlyStillAnswer() {
        String key = "a".repeat(1000) + "!";

        assertThat(KeyPatterns.regex("^(.*a){30}$")).rejects(key);
        assertThat(KeyPatterns.glob("*a".repeat(200) + "b")).rejects(key);
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = ' ',
            value = {
                "(a valid",
                "(a)\\1 backreferences",
                "(?=a) lookaround",
                "((a{1000}){1000}){1000} repeats",
                "(a{1000}){9,99} repeats"
            })
    void anUnusableRegexIsRefusedWithTheCause(String regex, String cause) {
        assertThatThrownBy(() -> KeyPatterns.regex(regex))
                .isInstanceOf(InvalidPatternException.class)
                .hasMessageContaining(cause);
    }
}
