package dev.chartermcp.core.catalogue;

import java.util.List;
import reactor.core.publisher.Flux;

/** How things stand with a source of catalogues that may change while they are served. Only {@code serve} has such a bean. */
public interface SourceStatus {
    /** The latest report at once, and then each new one. They may arrive on any thread, and never end. */
    Flux<Report> reports();

    /**
     * What the last reading of the source gave. Its texts come from the source, so they may hold anything.
     *
     * @param problems why that reading is not served; while there are any, the last good one is
     * @param omissions what the reading that is served has left out
     * @param notes what else its author should look at
     */
    record Report(List<Problem> problems, List<Omission> omissions, List<String> notes) {}

    /** {@code place} is {@code file:line:column}. It, the rule and the hint are empty for what is no finding of lint. */
    record Problem(String place, String rule, String message, String hint) {}

    /** An operation or a tool that is not served. */
    record Omission(String what, String reason) {}
}
