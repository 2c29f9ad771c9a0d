package dev.chartermcp.codegen;

import dev.chartermcp.codegen.diagnostics.Diagnostic;
import dev.chartermcp.codegen.lint.Lint;
import java.nio.file.Path;
import java.util.List;

/** A catalogue whose two bound tools, {@code list_issues} and {@code create_issue}, are there to be shaped. */
public record Tracker(Workspace files) {
    public static Tracker in(Path root) {
        return new Tracker(new Workspace(root).add("tracker.txt"));
    }

    /** Adds {@code keys}, in YAML, to the tool's binding, and changes nothing else. */
    public Tracker binding(String tool, String keys) {
        String added = Imported.json("{" + keys + "}").toString();
        return edit(tool, "\"backend\": {", "\"backend\": " + added.substring(0, added.length() - 1) + ", ");
    }

    public Tracker edit(String tool, String old, String replacement) {
        files.edit("tracker/tools/" + tool + ".json", old, replacement);
        return this;
    }

    public List<Diagnostic> findings() {
        return Lint.of(files.root()).diagnostics();
    }
}
