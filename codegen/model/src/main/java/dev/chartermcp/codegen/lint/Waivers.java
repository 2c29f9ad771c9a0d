package dev.chartermcp.codegen.lint;

import dev.chartermcp.codegen.diagnostics.Findings;
import dev.chartermcp.codegen.diagnostics.Rule;
import dev.chartermcp.codegen.source.Source;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** Reads a file's {@code waive} block. */
final class Waivers {
    private Waivers() {}

    static Findings of(Source file, Findings findings) {
        List<String> waivable =
                Stream.of(Rule.values()).filter(Rule::waivable).map(Rule::id).toList();
        Map<String, Source> waived = file.get("waive").fields();
        waived.forEach((id, reason) -> findings.requireKnown(reason.at(), "waivable rule", id, waivable));
        return findings.waiving(waived.keySet());
    }
}
