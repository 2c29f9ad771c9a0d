package dev.chartermcp.embedded.ignitionrag.retrieval;

import dev.chartermcp.embedded.Blocking;
import dev.chartermcp.embedded.ignitionrag.assist.QueryAssistant;
import dev.chartermcp.embedded.ignitionrag.assist.QueryAssistant.SelfQuery;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import reactor.core.publisher.Flux;

/**
 * The searches that one query becomes.
 *
 * @param wordings the user's own first, so that a model's poor idea can add noise but take nothing away
 */
record QueryPlan(List<Wording> wordings, @Nullable String filename) {
    private static final int RELATED_TERMS = 5;
    private static final int VARIANTS = 3;

    /** Up to this many words, a query is a list of keywords already. */
    private static final int KEYWORD_QUERY_WORDS = 3;

    private static final int LONG_QUERY_WORDS = 12;

    /** What to match word for word, and what to match by meaning. */
    record Wording(String keywords, String meaning) {
        static Wording of(String text) {
            return new Wording(text, text);
        }
    }

    static QueryPlan plain(Search search) {
        return new QueryPlan(List.of(Wording.of(search.query())), search.filename());
    }

    static QueryPlan enhanced(Search search, ModelSteps steps, Supplier<List<String>> filenames) {
        Optional<SelfQuery> narrowed = Optional.empty();
        if (search.filename() == null && steps.settings().uses("selfQuery")) {
            List<String> names = filenames.get();
            narrowed = steps.run(
                            "selfQuery",
                            mentionsOne(search.query(), names),
                            llm -> new QueryAssistant(llm).selfQuery(search.query(), names))
                    .filter(split -> split.filename() != null);
        }
        String query = narrowed.map(SelfQuery::query).orElse(search.query());
        List<Wording> wordings = new ArrayList<>(List.of(Wording.of(query)));
        wordings.addAll(otherWordings(query, steps));
        return new QueryPlan(wordings, narrowed.map(SelfQuery::filename).orElse(search.filename()));
    }

    private static List<Wording> otherWordings(String query, ModelSteps steps) {
        int words = query.split("\\s+", -1).length;
        boolean sentence = words > KEYWORD_QUERY_WORDS;
        List<Supplier<Optional<List<Wording>>>> features = List.of(
                () -> steps.run(
                        "queryRewriting", sentence, llm -> List.of(Wording.of(new QueryEnhancer(llm).rewrite(query)))),
                () -> steps.run(
                        "queryExpansion",
                        words < LONG_QUERY_WORDS,
                        llm -> List.of(new Wording(
                                query + " " + String.join(" ", new QueryEnhancer(llm).expand(query, RELATED_TERMS)),
                                query))),
                () -> steps.run(
                        "hyde", sentence, llm -> List.of(new Wording(query, new QueryEnhancer(llm).hyde(query)))),
                () -> steps.run(
                        "multiQuery",
                        sentence,
                        llm -> new QueryEnhancer(llm)
                                .variants(query, VARIANTS).stream()
                                        .map(Wording::of)
                                        .toList()));
        boolean atOnce = steps.models().configured() && steps.settings().uses("parallelEnhancement");
        Stream<Optional<List<Wording>>> results = atOnce
                ? Flux.fromIterable(features).flatMapSequential(Blocking::call).toStream()
                : features.stream().map(Supplier::get);
        return results.flatMap(Optional::stream).flatMap(List::stream).toList();
    }

    private static boolean mentionsOne(String query, List<String> filenames) {
        String lower = query.toLowerCase(Locale.ROOT);
        return filenames.stream()
                .anyMatch(name -> lower.contains(name.toLowerCase(Locale.ROOT).replaceFirst("\\.\\w+$", "")));
    }
}
