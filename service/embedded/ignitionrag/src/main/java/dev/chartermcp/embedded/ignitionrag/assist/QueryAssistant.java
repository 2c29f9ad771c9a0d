package dev.chartermcp.embedded.ignitionrag.assist;

import dev.chartermcp.common.Nearest;
import dev.chartermcp.embedded.llm.Llm;
import dev.chartermcp.embedded.llm.LlmException;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A model's help with a search, before it and after it. */
public final class QueryAssistant {
    private static final int FILENAMES_SHOWN = 200;
    private static final int PASSAGES_PER_CALL = 20;

    private static final Task SELF_QUERY = new Task("""
            Split the question into what to search for and where. If it asks about one of the listed files, give \
            that filename exactly and leave its mention out of the query. Otherwise the filename is an empty string.""", """
            {"query": {"type": "string", "minLength": 1}, "filename": {"type": "string"}}""");

    private static final Task RERANK = new Task("""
            Score how well each passage answers the query, from 0 (not at all) to 1 (fully). \
            Give one score for each passage, in the same order.""", """
            {"scores": {"type": "array", "items": {"type": "number", "minimum": 0, "maximum": 1}}}""");

    /** What to search for, and the one file to search in, if the question names one. */
    public record SelfQuery(String query, @Nullable String filename) {}

    private final Llm llm;

    public QueryAssistant(Llm llm) {
        this.llm = llm;
    }

    public SelfQuery selfQuery(String question, List<String> filenames) {
        record Material(String question, List<String> files) {}
        List<String> shown = Nearest.to(question, filenames, FILENAMES_SHOWN);
        SelfQuery split = SELF_QUERY.ask(llm, new Material(question, shown), SelfQuery.class);
        // A file that the model made up would match nothing.
        return shown.stream().anyMatch(name -> name.equals(split.filename()))
                ? split
                : new SelfQuery(split.query(), null);
    }

    /** A score from 0 to 1 for each passage, in the order given. */
    public List<Double> rerank(String query, List<String> passages) {
        record Material(String query, List<String> passages) {}
        record Scores(List<Double> scores) {}
        List<Double> all = new ArrayList<>();
        for (int from = 0; from < passages.size(); from += PASSAGES_PER_CALL) {
            List<String> batch = passages.subList(from, Math.min(passages.size(), from + PASSAGES_PER_CALL));
            List<Double> scores =
                    RERANK.ask(llm, new Material(query, batch), Scores.class).scores();
            if (scores.size() != batch.size()) {
                throw LlmException.badAnswer(
                        "The model gave %d scores for %d passages.".formatted(scores.size(), batch.size()));
            }
            all.addAll(scores);
        }
        return all;
    }
}
