package dev.chartermcp.embedded.ignitionrag.executors.evaluate;

import dev.chartermcp.embedded.ignitionrag.assist.Verdict;
import dev.chartermcp.embedded.ignitionrag.engine.Outcome;

/** A judge's verdict, measured against a node's threshold. */
record Grade(double score, boolean passed, String reason) {
    static Outcome of(Verdict verdict, double threshold) {
        return Outcome.of("evaluation", new Grade(verdict.score(), verdict.score() >= threshold, verdict.reason()));
    }
}
