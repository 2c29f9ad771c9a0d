package dev.chartermcp.core.search;

import static dev.chartermcp.core.search.Vocabulary.ENGLISH;

import dev.chartermcp.spi.contract.Operation;
import dev.chartermcp.spi.contract.Tool;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/** What one tool is found by. It reads the tool's listed entry, and so knows no field that is hidden. */
final class ToolText {
    private static final Pattern LINK = Pattern.compile("https?://[^\\s)]*");
    private static final Pattern END_OF_SENTENCE = Pattern.compile("[.!?](\\s|$)|\\*\\*");
    private static final Pattern VARIABLE = Pattern.compile("\\{[^}]*}");
    private static final Pattern RETIRED = Pattern.compile("(?i)\\bdeprecat|\\blegacy\\b");
    private static final int MAX_SUMMARY_WORDS = 14;
    private static final int MAX_CHOICES = 12;

    // What a word counts for in each place, where one of the name or the first sentence counts 1.
    private static final double IN_THE_PATH = 0.8;
    private static final double IN_A_LABEL = 0.7;
    private static final double AS_A_FIELD_TO_SET = 0.6;
    private static final double AS_A_PATH_VARIABLE = 0.5;
    private static final double AS_A_FILTER = 0.35;
    private static final double IN_THE_DESCRIPTION = 0.35;
    private static final double IN_THE_RESULT = 0.25;
    private static final double IN_AN_ARGUMENTS_TEXT = 0.2;

    /** Each stem, with the weight of the best place that it is in, up to 1. */
    final Map<String, Double> weights = new HashMap<>();

    /** What it is about, by its name, by its first sentence and by the end of its path. */
    final List<Set<String>> subjects = new ArrayList<>();

    /** Neighbouring stems of its name and first sentence. */
    final Set<List<String>> pairs = new HashSet<>();

    final Set<Action> actions;

    /** The first word of its description. */
    final String verb;

    final boolean retired;

    /** Whether it gives several things. */
    final boolean lists;

    private final Function<String, List<String>> stems;

    /** {@code stems} gives those of a text, without fillers. */
    ToolText(Tool tool, JsonNode entry, @Nullable Operation operation, Function<String, List<String>> stems) {
        this.stems = stems;
        String description =
                LINK.matcher(entry.path("description").stringValue("")).replaceAll("");
        List<String> summary = stems.apply(END_OF_SENTENCE.split(description, 2)[0]).stream()
                .limit(MAX_SUMMARY_WORDS)
                .toList();
        List<String> name = nameOf(tool, operation);
        addSubject(name);
        addSubject(summary);
        add(tool.name(), 1);
        add(entry.path("title").stringValue(""), 1);
        add(tool.toolset(), IN_A_LABEL);
        add(description, IN_THE_DESCRIPTION);
        tool.aliases().forEach(alias -> add(alias.name(), IN_A_LABEL));
        if (operation != null) {
            addPath(operation.path());
        }
        addArguments(entry.path("inputSchema"), tool.readOnly() ? AS_A_FILTER : AS_A_FIELD_TO_SET);
        if (tool.readOnly()) {
            entry.at("/outputSchema/properties").propertyNames().forEach(field -> add(field, IN_THE_RESULT));
        }
        verb = summary.isEmpty() ? "" : summary.get(0);
        actions = Action.of(tool, operation, name, summary);
        retired = RETIRED.matcher(StringUtils.left(description, 200)).find() || name.contains(Stem.of("deprecated"));
        lists = Stream.concat(name.stream(), summary.stream().limit(3))
                        .anyMatch(Set.of("list", "all", "search")::contains)
                || entry.at("/outputSchema/properties/items").isObject();
    }

    /** Such as {@code GET /pets/{id}}. */
    static String routeOf(Operation operation) {
        return operation.method() + " " + StringUtils.substringBefore(operation.path(), '#');
    }

    /** A name that import made of an operation's id may have been cut short. */
    private List<String> nameOf(Tool tool, @Nullable Operation operation) {
        List<String> own = stems.apply(tool.name());
        if (operation == null) {
            return own;
        }
        add(operation.id(), IN_A_LABEL);
        List<String> id = stems.apply(operation.id());
        boolean cut = own.size() > 1
                && id.size() >= own.size()
                && id.subList(0, own.size() - 1).equals(own.subList(0, own.size() - 1));
        return cut ? id : own;
    }

    private void addSubject(List<String> words) {
        words.forEach(word -> weights.put(word, 1.0));
        for (int i = 1; i < words.size(); i++) {
            pairs.add(List.of(words.get(i - 1), words.get(i)));
        }
        subjects.add(words.stream().filter(word -> !ENGLISH.isPlainVerb(word)).collect(Collectors.toSet()));
    }

    private void addPath(String path) {
        add(path, AS_A_PATH_VARIABLE);
        List<String> last = List.of();
        for (String segment : StringUtils.split(VARIABLE.matcher(path).replaceAll(""), '/')) {
            add(segment, IN_THE_PATH);
            List<String> words = stems.apply(segment.replace(".json", ""));
            last = words.isEmpty() ? last : words;
        }
        subjects.add(last.stream().filter(word -> !ENGLISH.isPlainVerb(word)).collect(Collectors.toSet()));
    }

    private void addArguments(JsonNode schema, double weight) {
        schema.path("properties").forEachEntry((name, argument) -> {
            add(name, weight);
            add(LINK.matcher(argument.path("description").stringValue("")).replaceAll(""), IN_AN_ARGUMENTS_TEXT);
            JsonNode value = argument.has("items") ? argument.path("items") : argument;
            if (value.path("enum").size() <= MAX_CHOICES) {
                value.path("enum").forEach(choice -> add(choice.asString(), weight));
            }
        });
    }

    private void add(String text, double weight) {
        stems.apply(text).forEach(stem -> weights.merge(stem, weight, Math::max));
    }
}
