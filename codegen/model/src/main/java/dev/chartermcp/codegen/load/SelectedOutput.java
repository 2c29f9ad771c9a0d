package dev.chartermcp.codegen.load;

import dev.chartermcp.codegen.model.OperationContract;
import dev.chartermcp.codegen.model.ToolContract;
import dev.chartermcp.codegen.schema.Applicator;
import dev.chartermcp.codegen.schema.Names;
import dev.chartermcp.codegen.schema.Narrowing;
import dev.chartermcp.codegen.schema.Schema;
import dev.chartermcp.common.Json;
import dev.chartermcp.spi.contract.Binding;
import dev.chartermcp.spi.contract.Selection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The output schema of a tool whose binding selects fields. */
final class SelectedOutput {
    private SelectedOutput() {}

    /** Null if neither the tool nor the operation describes a result. */
    static @Nullable Schema of(ToolContract written, Binding binding, OperationContract operation) {
        List<Schema> replies = operation.replySchemas().toList();
        Schema output = written.output();
        if (output == null && replies.isEmpty()) {
            return null;
        }
        Schema root = output != null
                ? output
                : new Schema(
                        Names.type(written.name() + " Output"),
                        written.source().find("backend.select").at(),
                        Json.object().put("type", "object"),
                        Map.of());
        return root.isUnresolved() ? root : narrowed(root, replies, binding);
    }

    private static Schema narrowed(Schema root, List<Schema> replies, Binding binding) {
        Selection selection = binding.select();
        String wrap = binding.wrap();
        Map<String, Schema> properties = new LinkedHashMap<>();
        if (wrap == null) {
            properties.putAll(
                    new Narrowing(List.of(root), replies).to(selection, root).properties());
        } else if (root.properties().isEmpty() || root.properties().containsKey(wrap)) {
            List<Schema> own = Stream.ofNullable(root.properties().get(wrap)).toList();
            properties.put(wrap, new Narrowing(own, replies).to(selection, root));
        } else {
            // Lint says that wrap names no property.
            return root;
        }
        root.properties().forEach((name, property) -> {
            if (binding.copy().containsKey(name) || binding.constants().containsKey(name)) {
                properties.put(name, property);
            }
        });
        List<String> required =
                root.names("required").stream().filter(properties::containsKey).toList();
        return root.keeping(applicator -> false)
                .with(Applicator.PROPERTIES, properties)
                .edit(keywords -> {
                    keywords.remove("required");
                    required.forEach(
                            name -> keywords.withArrayProperty("required").add(name));
                });
    }
}
