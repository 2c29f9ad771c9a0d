package dev.chartermcp.codegen.scaffold;

import com.palantir.javapoet.ClassName;
import dev.chartermcp.codegen.java.Packages;
import dev.chartermcp.codegen.model.CatalogueContract;
import dev.chartermcp.codegen.model.ToolContract;
import java.nio.file.Path;

/** The class that an unbound tool needs before the server compiles. It answers with an error until it is filled in. */
public record HandlerDraft(Path path, String text) {
    public static HandlerDraft of(CatalogueContract catalogue, ToolContract tool) {
        ClassName handler = Packages.handler(catalogue, tool);
        ClassName contract = Packages.toolInterface(catalogue, tool);
        ClassName input = Packages.input(catalogue, tool);
        ClassName output = Packages.output(catalogue, tool);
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
                        handler.packageName(),
                        input,
                        output,
                        contract,
                        handler.simpleName(),
                        contract.simpleName(),
                        output.simpleName(),
                        input.simpleName());
        return new HandlerDraft(Path.of(handler.canonicalName().replace('.', '/') + ".java"), text);
    }
}
