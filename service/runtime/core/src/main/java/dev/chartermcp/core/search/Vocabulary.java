package dev.chartermcp.core.search;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.springframework.core.io.ClassPathResource;

/** How people say what APIs name otherwise, from {@code vocabulary.txt}. A phrase is a list of stems. */
final class Vocabulary {
    static final Vocabulary ENGLISH = new Vocabulary(read());

    private final Set<String> plainVerbs = new HashSet<>();
    private final Map<String, Set<String>> lists = new HashMap<>();
    private final Map<List<String>, Action> actions = new HashMap<>();
    private final Map<List<String>, Set<List<String>>> meanings = new HashMap<>();

    private Vocabulary(String text) {
        text.lines().filter(line -> !line.isBlank() && !line.startsWith("#")).forEach(this::add);
        requireNonNull(lists.get("plain")).forEach(verb -> plainVerbs.add(Stem.of(verb)));
    }

    /** Whether a word, as it was written, is in the list of that name. */
    boolean is(String list, String word) {
        return requireNonNull(lists.get(list), list).contains(word);
    }

    /** Whether a stem is one of the verbs that nearly every tool has one of. */
    boolean isPlainVerb(String stem) {
        return plainVerbs.contains(stem);
    }

    @Nullable
    Action actionOf(List<String> phrase) {
        return actions.get(phrase);
    }

    /** What an API may call it. */
    Set<List<String>> meaningsOf(List<String> phrase) {
        return meanings.getOrDefault(phrase, Set.of());
    }

    boolean knows(List<String> phrase) {
        return meanings.containsKey(phrase) || actions.containsKey(phrase);
    }

    private void add(String line) {
        String[] sides = line.split("[:>]", 2);
        if (line.startsWith("@")) {
            lists.computeIfAbsent(sides[0].substring(1), absent -> new HashSet<>())
                    .addAll(Words.of(sides[1]));
        } else if (line.contains(":")) {
            Action action = Action.valueOf(sides[0].toUpperCase(Locale.ROOT));
            phrasesIn(sides[1]).forEach(phrase -> actions.put(phrase, action));
        } else {
            for (List<String> phrase : phrasesIn(sides[0])) {
                List<List<String>> meant = new ArrayList<>(phrasesIn(sides[sides.length - 1]));
                meant.remove(phrase);
                meanings.computeIfAbsent(phrase, absent -> new LinkedHashSet<>())
                        .addAll(meant);
            }
        }
    }

    private static List<List<String>> phrasesIn(String list) {
        return Stream.of(list.split(",")).map(Words::stemsOf).toList();
    }

    private static String read() {
        try {
            return new ClassPathResource("vocabulary.txt", Vocabulary.class).getContentAsString(UTF_8);
        } catch (IOException missing) {
            throw new UncheckedIOException(missing);
        }
    }
}
