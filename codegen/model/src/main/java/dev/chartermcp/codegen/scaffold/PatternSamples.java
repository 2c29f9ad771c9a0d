package dev.chartermcp.codegen.scaffold;

import com.github.curiousoddman.rgxgen.RgxGen;
import com.github.curiousoddman.rgxgen.config.RgxGenOption;
import com.github.curiousoddman.rgxgen.config.RgxGenProperties;
import java.util.Random;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.lang3.math.NumberUtils;

/** Short texts that are likely to match a regular expression. */
final class PatternSamples {
    private static final int TRIES = 20;
    private static final int MAX_REPEATS = 1_000_000;
    private static final Pattern COUNT = Pattern.compile("\\{(\\d{1,9})(?:,(\\d{0,10}))?}");

    private static final Pattern OPEN_REPETITION = Pattern.compile("(?<=[^\\\\][\\]).]|\\\\[dwS])[+*]");

    private PatternSamples() {}

    /** None, if the generator does not understand the pattern, or if its counts could multiply to a vast text. */
    static Stream<String> of(String pattern, int length) {
        // Chance seldom hits an exact length, so an open repetition is also given each count that could make it.
        Stream<String> counted = IntStream.iterate(length, count -> count > 0, count -> count - 1)
                .limit(TRIES)
                .mapToObj(count -> OPEN_REPETITION.matcher(pattern).replaceFirst("{" + count + "}"));
        return Stream.concat(Stream.of(pattern), counted).distinct().flatMap(each -> generated(each, length));
    }

    private static Stream<String> generated(String pattern, int length) {
        int spare = Math.min(2 * length, 40);
        double repeats = COUNT.matcher(pattern)
                .results()
                .mapToDouble(count -> Math.max(1, Integer.parseInt(count.group(1))))
                .reduce(1, (a, b) -> a * b);
        if (repeats > MAX_REPEATS) {
            return Stream.empty();
        }
        try {
            RgxGen generator = new RgxGen(COUNT.matcher(pattern).replaceAll(count -> narrowed(count, spare)));
            RgxGenProperties settings = new RgxGenProperties();
            RgxGenOption.INFINITE_PATTERN_REPETITION.setInProperties(settings, spare);
            generator.setProperties(settings);
            Random random = new Random(0);
            return Stream.generate(() -> generator.generate(random)).limit(TRIES).toList().stream();
        } catch (RuntimeException e) {
            // It fails in many ways on what Java's own patterns allow, such as \p{L}.
            return Stream.empty();
        }
    }

    private static String narrowed(MatchResult count, int spare) {
        long least = Long.parseLong(count.group(1));
        return count.group(2) == null
                ? count.group()
                : "{%d,%d}"
                        .formatted(least, Math.min(least + spare, NumberUtils.toLong(count.group(2), Long.MAX_VALUE)));
    }
}
