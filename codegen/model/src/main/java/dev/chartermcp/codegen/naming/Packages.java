package dev.chartermcp.codegen.naming;

import dev.chartermcp.codegen.diagnostics.Diagnostic;
import dev.chartermcp.codegen.diagnostics.MisuseException;
import dev.chartermcp.codegen.model.CatalogueContract;
import dev.chartermcp.codegen.model.ToolContract;
import dev.chartermcp.codegen.schema.Names;
import dev.chartermcp.codegen.schema.Schema;
import javax.lang.model.SourceVersion;
import tools.jackson.databind.JsonNode;

/**
 * Where a project's generated classes live. Classes are given by their qualified names.
 *
 * @param root the project's package. One that Java would not accept is a {@link MisuseException}
 */
public record Packages(String root) {
    /** Those of the catalogues in Charter's own repository. */
    public static final Packages CHARTER = new Packages("dev.chartermcp");

    public Packages {
        if (!root.matches("[\\p{L}\\p{Nd}_.]+") || !SourceVersion.isName(root) || root.matches("java(\\..*)?")) {
            throw new MisuseException(
                    "\"%s\" cannot be the package name. Give Java identifiers with dots between, such as com.acme.tools: no keyword, and not under java."
                            .formatted(Diagnostic.oneLine(root)));
        }
    }

    /** The parent of a catalogue's packages. */
    public String api(CatalogueContract catalogue) {
        return root + ".api." + Names.segment(catalogue.name());
    }

    public String tools(CatalogueContract catalogue) {
        return api(catalogue) + ".tools";
    }

    public String model(CatalogueContract catalogue) {
        return api(catalogue) + ".model";
    }

    public String nodeTypes() {
        return root + ".nodes.types";
    }

    public String toolInterface(CatalogueContract catalogue, ToolContract tool) {
        return tools(catalogue) + "." + InterfaceNames.of(tool);
    }

    public String input(CatalogueContract catalogue, ToolContract tool) {
        return tools(catalogue) + "." + tool.input().name();
    }

    /** A tool without an output schema answers with an array of content blocks. */
    public String output(CatalogueContract catalogue, ToolContract tool) {
        Schema output = tool.output();
        return output == null ? JsonNode.class.getName() : tools(catalogue) + "." + output.name();
    }
}
