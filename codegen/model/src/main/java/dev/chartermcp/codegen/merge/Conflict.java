package dev.chartermcp.codegen.merge;

import dev.chartermcp.codegen.diagnostics.Diagnostic;
import dev.chartermcp.codegen.diagnostics.Location;

/** A place where the folder and the description cannot both have their way, and what to do about it. */
public record Conflict(Location at, String message, String hint) {
    public String toText() {
        return "%s: conflict: %s\n  hint: %s".formatted(at, Diagnostic.oneLine(message), Diagnostic.oneLine(hint));
    }
}
