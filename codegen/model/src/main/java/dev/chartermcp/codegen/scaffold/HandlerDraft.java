package dev.chartermcp.codegen.scaffold;

import dev.chartermcp.codegen.model.CatalogueContract;
import dev.chartermcp.codegen.model.ToolContract;
import dev.chartermcp.codegen.naming.Packages;
import dev.chartermcp.codegen.schema.Names;
import java.nio.file.Path;
import org.apache.commons.lang3.StringUtils;

/**
 * The class that an unbound tool needs before the project builds. It answers with an error until it is filled in.
 *
 * @param path under a source root
 */
public record HandlerDraft(Path path, String text) {
    /** A class named after the tool, in {@code <parentPackage>.<catalogue>.<toolset>}. */
    public static HandlerDraft of(
            Packages generated, String parentPackage, CatalogueContract catalogue, ToolContract tool) {
        String packageName =
                String.join(".", parentPackage, Names.segment(catalogue.name()), Names.segment(tool.toolset()));
        String handler = Names.type(tool.name());
        String contract = generated.toolInterface(catalogue, tool);
        String input = generated.input(catalogue, tool);
        String output = generated.output(catalogue, tool);
        String text = """
                package %s;

                import %s;
                import %s;
                import %s;
                import dev.chartermcp.spi.ToolContext;
                import dev.chartermcp.spi.ToolException;
                import reactor.core.publisher.Mono;

                public final class %s implements %s {
                    @Override
                    public Mono<%s> call(%s input, ToolContext context) {
                        return Mono.error(new ToolException("NOT_IMPLEMENTED", "This tool has no behaviour yet.", "Use another."));
                    }
                }
                """.formatted(
                        packageName,
                        input,
                        output,
                        contract,
                        handler,
                        simpleName(contract),
                        simpleName(output),
                        simpleName(input));
        return new HandlerDraft(Path.of(packageName.replace('.', '/'), handler + ".java"), text);
    }

    private static String simpleName(String className) {
        return StringUtils.substringAfterLast(className, ".");
    }
}
