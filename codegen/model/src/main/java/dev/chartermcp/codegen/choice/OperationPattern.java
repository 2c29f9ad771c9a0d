package dev.chartermcp.codegen.choice;

import dev.chartermcp.codegen.model.PathTemplate;
import dev.chartermcp.common.Nearest;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * A glob on a tool's name or operationId, {@code tag:NAME}, or {@code METHOD /path/glob}. A {@code *} is any text,
 * slashes included, and a {@code ?} one character. Case is ignored.
 */
final class OperationPattern {
    private static final Pattern TAG = Pattern.compile("(?is)tag:\\s*(.*)");
    private static final Pattern ROUTE = Pattern.compile("(?s)(?:([\\w*-]+)(?:\\s+|:))?(/.*)|([\\w*-]+)\\s+(\\*.*)");
    private static final Pattern GLOB_PART = Pattern.compile("(?s)/\\*\\*+(?=/|$)|\\*+|.");

    private final String text;
    private final Predicate<Candidate> test;
    private final Function<Candidate, Stream<String>> spellings;

    OperationPattern(String written) {
        text = written.strip();
        Matcher tag = TAG.matcher(text);
        Matcher route = ROUTE.matcher(text);
        Predicate<String> name = glob(text);
        Predicate<Candidate> byName = candidate -> candidate.names().stream().anyMatch(name);
        if (tag.matches()) {
            Predicate<String> wanted = glob(tag.group(1));
            test = candidate -> candidate.tags().stream().map(String::strip).anyMatch(wanted);
            spellings = OperationPattern::tagsOf;
        } else if (route.matches()) {
            int first = route.group(3) == null ? 1 : 3;
            Predicate<String> method = glob(Objects.requireNonNullElse(route.group(first), "*"));
            Predicate<String> path = glob(route.group(first + 1).replaceAll("/:(\\w+)", "/{$1}"));
            // An operationId may have a space or a slash too.
            test = byName.or(candidate -> !candidate.path().isEmpty()
                    && (candidate.method().isEmpty() || method.test(candidate.method()))
                    && (path.test(candidate.path())
                            || path.test(PathTemplate.of(candidate.path()).route())));
            spellings = candidate -> Stream.of(candidate.method() + " " + candidate.path())
                    .filter(label -> !candidate.method().isEmpty());
        } else {
            test = byName;
            spellings = candidate -> Stream.concat(candidate.names().stream(), tagsOf(candidate));
        }
    }

    boolean matches(Candidate candidate) {
        return test.test(candidate);
    }

    /** What to write in its place, given that it matches none of {@code candidates}. */
    String advice(Collection<Candidate> candidates) {
        if (text.contains(",")) {
            return "Give each pattern on its own, with no commas.";
        }
        // Of get_pet and getPet, the one that is spelt as the pattern is.
        List<String> known = candidates.stream()
                .flatMap(spellings)
                .sorted(Comparator.comparing(name -> name.contains("_") != text.contains("_")))
                .collect(Collectors.collectingAndThen(
                        Collectors.toMap(
                                name -> name.replace("_", "").toLowerCase(Locale.ROOT),
                                name -> name,
                                (first, other) -> first),
                        byLetters -> List.copyOf(byLetters.values())));
        return known.isEmpty()
                ? "There is nothing of that kind to match."
                : Nearest.didYouMean(text.replace("*", ""), known);
    }

    private static Stream<String> tagsOf(Candidate candidate) {
        return candidate.tags().stream().map(tag -> "tag:" + tag);
    }

    private static Predicate<String> glob(String glob) {
        String regex = GLOB_PART
                .matcher(glob)
                .results()
                .map(part -> switch (part.group().charAt(0)) {
                    case '*' -> ".*";
                    case '?' -> ".";
                    case '/' -> part.group().length() > 1 ? "(?:/.*)?" : "/";
                    default -> Pattern.quote(part.group());
                })
                .collect(Collectors.joining());
        return Pattern.compile(regex, Pattern.CASE_INSENSITIVE | Pattern.UNICODE_CASE | Pattern.DOTALL)
                .asMatchPredicate();
    }
}
