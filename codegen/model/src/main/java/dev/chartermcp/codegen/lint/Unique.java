package dev.chartermcp.codegen.lint;

import dev.chartermcp.codegen.diagnostics.Findings;
import dev.chartermcp.codegen.diagnostics.Location;
import dev.chartermcp.codegen.diagnostics.Rule;
import dev.chartermcp.codegen.source.Source;
import java.util.HashMap;
import java.util.Map;

/** Reports each name that is claimed a second time. */
final class Unique {
    private final Map<String, Location> claimed = new HashMap<>();
    private final Rule rule;
    private final String kind;
    private final Findings findings;

    Unique(Rule rule, String kind, Findings findings) {
        this.rule = rule;
        this.kind = kind;
        this.findings = findings;
    }

    void claim(Source name) {
        claim(name.text(), name.at());
    }

    void claim(String name, Location at) {
        Location first = claimed.putIfAbsent(name, at);
        if (first != null) {
            findings.add(
                    at,
                    rule,
                    "The %s \"%s\" is already taken at %s.".formatted(kind, name, first),
                    "Rename one of the two.");
        }
    }
}
