package dev.chartermcp.embedded.ignitionrag.assist;

import dev.chartermcp.api.ignitionrag.model.Judgement;
import dev.chartermcp.embedded.llm.Llm;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A model's opinion of an answer. */
public final class Judge {
    private static final Task CLAIMS = new Task("""
            List each factual claim that the answer makes. A claim is supported only if the passages state it \
            or it follows directly from them; what you know yourself does not count.""", """
            {"claims": {"type": "array", "items": {"type": "object", "required": ["claim", "supported"],
              "properties": {"claim": {"type": "string"}, "supported": {"type": "boolean"}}}}}""");

    private static final Task CRITERIA = new Task("""
            Judge the answer by the criteria. Give your reason in a sentence or two, then a score from 0 \
            (meets none of them) to 1 (meets them all).""", """
            {"reason": {"type": "string"}, "score": {"type": "number", "minimum": 0, "maximum": 1}}""");

    private static final Task MARKS =
            new Task("""
            Give your reasoning in a sentence or two, then mark the answer from 1 (worst) to 5 on three counts. \
            Correctness: it agrees with the expected answer or, if there is none, with the passages. \
            Completeness: it covers all of the question. Groundedness: the passages support what it says.""", """
            {"reasoning": {"type": "string"}, "correctness": %1$s, "completeness": %1$s, "groundedness": %1$s}""".formatted("{\"type\": \"number\", \"minimum\": 1, \"maximum\": 5}"));

    private final Llm llm;

    public Judge(Llm llm) {
        this.llm = llm;
    }

    /** The share of the answer's claims that the passages support. An answer that claims nothing scores 1. */
    public Verdict faithfulness(String answer, List<String> passages) {
        record Material(String answer, List<String> passages) {}
        record Claim(String claim, boolean supported) {}
        record Claims(List<Claim> claims) {}
        List<Claim> claims =
                CLAIMS.ask(llm, new Material(answer, passages), Claims.class).claims();
        List<String> unsupported = claims.stream()
                .filter(claim -> !claim.supported())
                .map(Claim::claim)
                .toList();
        if (unsupported.isEmpty()) {
            return new Verdict(1, claims.isEmpty() ? "The answer makes no claim." : "Every claim is supported.");
        }
        return new Verdict(
                (double) (claims.size() - unsupported.size()) / claims.size(),
                "Not supported by the passages: " + String.join("; ", unsupported));
    }

    public Verdict criteria(String criteria, @Nullable String question, String answer) {
        record Material(String criteria, @Nullable String question, String answer) {}
        return CRITERIA.ask(llm, new Material(criteria, question, answer), Verdict.class);
    }

    /** The marks of an evaluation. The overall mark is the mean of the other three. */
    public Judgement marks(String question, @Nullable String expectedAnswer, String answer, List<String> passages) {
        record Material(String question, @Nullable String expectedAnswer, String answer, List<String> passages) {}
        record Marks(String reasoning, double correctness, double completeness, double groundedness) {}
        Marks marks = MARKS.ask(llm, new Material(question, expectedAnswer, answer, passages), Marks.class);
        return new Judgement()
                .reasoning(marks.reasoning())
                .correctness(marks.correctness())
                .completeness(marks.completeness())
                .groundedness(marks.groundedness())
                .overall((marks.correctness() + marks.completeness() + marks.groundedness()) / 3);
    }
}
