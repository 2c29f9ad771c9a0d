package dev.chartermcp.codegen.lint;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.chartermcp.codegen.diagnostics.Diagnostic;
import dev.chartermcp.spi.contract.Features;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.apache.commons.io.FileUtils;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class FeatureCheckTest {
    @TempDir
    Path contracts;

    @BeforeEach
    void shop() throws IOException {
        write(
                "catalogue.yaml",
                "{name: shop, title: Shop, version: 1.0.0, instructions: Sells., toolsets: [{name: orders, description: Orders}]}");
        write("backend.openapi.yaml", "{openapi: 3.1.0, info: {title: Shop, version: 1.0.0}, paths: {}}");
        tool(
                "get_order",
                true,
                "'required': ['orderId'], 'properties': {'orderId': {'type': 'string', 'description': 'An id.'}}",
                "'properties': {'status': {'type': 'string'}}",
                "{'orderId': '1'}");
        tool(
                "list_orders",
                true,
                "'properties': {}",
                "'properties': {'orders': {'type': 'array', 'items': {'type': 'object', 'properties': {'id': {'type': 'string'}}}}}",
                "{}");
        tool(
                "place_order",
                false,
                "'properties': {}",
                "'required': ['orderId'], 'properties': {'orderId': {'type': 'string'}}",
                "{}");
    }

    @Test
    void soundFeaturesResolveWithTheirDefaults() throws IOException {
        write("resources/order.json", resource("order", "shop://orders/{orderId}", "get_order"));
        write("tasks/place_order.json", "{'name': 'place_order', 'id': 'orderId', 'poll': 'get_order'}");

        assertThat(messages()).isEmpty();
        Features features = Lint.of(contracts).catalogues().get(0).features().resolved();
        assertThat(features.resources().get(0).mimeType()).isEqualTo("application/json");
        assertThat(features.tasks())
                .containsExactly(
                        new Features.Task("place_order", Map.of(), "place_order", "orderId", "get_order", null));
    }

    @Test
    void aResourceFitsItsTool() throws IOException {
        write("resources/a.json", resource("a", "shop://orders/{id}", "get_order"));
        write("resources/b.json", resource("b", "shop://orders/{orderId}", "get_ordr"));
        write("resources/c.json", resource("c", "shop://new", "place_order"));

        assertThat(messages())
                .containsExactlyInAnyOrder(
                        "There is no argument of get_order \"id\".",
                        "get_order requires \"orderId\", which nothing here supplies.",
                        "Another resource has the URI shop://orders/{orderId}.",
                        "There is no tool \"get_ordr\".",
                        "place_order is not a plain read.");
    }

    @Test
    void aPromptDeclaresWhatItUses() throws IOException {
        write("prompts/buy.json", """
                {'name': 'buy', 'title': 'Buy', 'description': 'Buys.', 'tools': ['pay'], 'messages': [
                  {'role': 'user', 'content': {'type': 'text', 'text': 'Buy {{item}}.'}},
                  {'role': 'user', 'content': {'type': 'image', 'data': 'AA=='}}]}""");

        assertThat(messages())
                .containsExactlyInAnyOrder(
                        "There is no tool \"pay\".",
                        "There is no argument \"item\".",
                        "A block of type image needs \"mimeType\".");
    }

    @Test
    void completionsAndTasksReadWhatTheirToolsGive() throws IOException {
        write(
                "completions/orderId.json",
                "{'name': 'orderId', 'tool': 'list_orders', 'items': 'orders', 'value': 'id', 'label': 'name'}");
        write(
                "tasks/place_order.json",
                "{'name': 'place_order', 'when': {'rush': true}, 'id': 'orderId', 'poll': 'list_orders'}");

        assertThat(messages())
                .containsExactlyInAnyOrder(
                        "There is no item property \"name\".",
                        "There is no argument \"rush\".",
                        "There is no argument of list_orders \"orderId\".",
                        "There is no result property of list_orders \"status\".");
    }

    private List<String> messages() {
        return Lint.of(contracts).diagnostics().stream()
                .map(Diagnostic::message)
                .toList();
    }

    private static String resource(String name, String uri, String tool) {
        return "{'name': '%s', 'title': 'Order', 'description': 'One.', 'uri': '%s', 'tool': '%s'}"
                .formatted(name, uri, tool);
    }

    private void tool(String name, boolean reads, String input, String output, String example) throws IOException {
        write("tools/" + name + ".json", """
                {'name': '%s', 'title': 'Orders', 'description': 'Deals with orders.', 'toolset': 'orders',
                 'annotations': {'readOnlyHint': %b, 'destructiveHint': false, 'idempotentHint': true, 'openWorldHint': false},
                 'inputSchema': {'type': 'object', %s}, 'outputSchema': {'type': 'object', %s},
                 'examples': [{'description': 'One', 'arguments': %s}]}""".formatted(name, reads, input, output, example));
    }

    private void write(String file, String text) throws IOException {
        FileUtils.writeStringToFile(contracts.resolve("shop").resolve(file).toFile(), text.replace('\'', '"'), UTF_8);
    }
}
