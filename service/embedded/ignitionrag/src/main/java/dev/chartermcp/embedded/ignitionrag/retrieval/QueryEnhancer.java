package dev.chartermcp.embedded.ignitionrag.retrieval;

import dev.chartermcp.embedded.ignitionrag.assist.Task;
import dev.chartermcp.embedded.llm.Llm;
import java.util.List;

/** Has a model say a query in ways that are more likely to match a document. */
public final class QueryEnhancer {
    private static final String ONE_TEXT = """
            {"text": {"type": "string", "minLength": 1}}""";
    private static final String SOME_TEXTS = """
            {"texts": {"type": "array", "items": {"type": "string"}}}""";

    private static final Task REWRITE = new Task(
            "Rewrite the query as one clear search query in its own language. Keep every name, number and code.",
            ONE_TEXT);
    private static final Task HYDE = new Task(
            "Write a short passage, in the query's language, as it might stand in a document that answers the query.",
            ONE_TEXT);
    private static final Task EXPAND = new Task(
            "Give up to count synonyms or related terms that a document on the query's subject would use.", SOME_TEXTS);
    private static final Task VARIANTS = new Task(
            "Give count other search queries for the same need, each in other words or from another angle.",
            SOME_TEXTS);

    private record Query(String query) {}

    private record Counted(String query, int count) {}

    private record OneText(String text) {}

    private record SomeTexts(List<String> texts) {}

    private final Llm llm;

    public QueryEnhancer(Llm llm) {
        this.llm = llm;
    }

    public String rewrite(String query) {
        return REWRITE.ask(llm, new Query(query), OneText.class).text().strip();
    }

    /** A made-up answer, which lies nearer to real answers than the question does. */
    public String hyde(String query) {
        return HYDE.ask(llm, new Query(query), OneText.class).text().strip();
    }

    /** Related terms, without the query itself. */
    public List<String> expand(String query, int count) {
        return some(EXPAND, query, count);
    }

    /** Other wordings, without the query itself. */
    public List<String> variants(String query, int count) {
        return some(VARIANTS, query, count);
    }

    private List<String> some(Task task, String query, int count) {
        return task.ask(llm, new Counted(query, count), SomeTexts.class).texts().stream()
                .map(String::strip)
                .filter(text -> !text.isEmpty() && !text.equalsIgnoreCase(query))
                .distinct()
                .limit(count)
                .toList();
    }
}
