package dev.chartermcp.pact.source;

import static java.util.Objects.requireNonNull;

import dev.chartermcp.codegen.model.CatalogueContract;
import dev.chartermcp.codegen.model.ToolContract;
import dev.chartermcp.codegen.model.ToolExample;
import dev.chartermcp.codegen.scaffold.Sample;
import dev.chartermcp.codegen.scaffold.ToolDraft;
import dev.chartermcp.codegen.schema.Schema;
import dev.chartermcp.pact.model.PactInteraction.Access;
import dev.chartermcp.pact.model.PactInteraction.Heading;
import dev.chartermcp.pact.model.PactInteraction.Origin;
import dev.chartermcp.pact.model.StateUse;
import dev.chartermcp.spi.contract.BackendContract;
import dev.chartermcp.spi.contract.Binding;
import dev.chartermcp.spi.contract.Binding.Place;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import tools.jackson.databind.JsonNode;

/**
 * An example of a bound tool, which is to be recorded.
 *
 * @param fromState where its arguments take values from the state, each with the example's own. In the path, each names
 *     one parameter
 * @param ofTheCaller likewise, where its request says who is calling
 */
public record Example(
        ToolExample written, Heading heading, Map<StateUse, String> fromState, List<StateUse> ofTheCaller) {
    static List<Example> allOf(CatalogueContract contract, Preamble preamble) {
        List<Example> all = new ArrayList<>();
        Set<String> names = new HashSet<>();
        for (ToolContract tool : contract.tools()) {
            for (ToolExample example : tool.isBound() ? ToolExample.of(tool) : List.<ToolExample>of()) {
                String plain = tool.name() + ": " + StringUtils.normalizeSpace(example.description());
                String name = plain;
                for (int n = 2; !names.add(name); n++) {
                    name = plain + " (" + n + ")";
                }
                all.add(of(example, name, contract.manifest().backend(), preamble));
            }
        }
        return List.copyOf(all);
    }

    public Binding binding() {
        return requireNonNull(written.tool().binding());
    }

    private static Example of(ToolExample example, String name, BackendContract backend, Preamble preamble) {
        ToolContract tool = example.tool();
        String given = example.given();
        var heading = new Heading(
                name,
                tool.toolset(),
                Set.of(tool.name()),
                given,
                example.fromState().stream()
                        .map(ToolExample.StateValue::name)
                        .collect(Collectors.toCollection(TreeSet::new)),
                preamble.toolFeatures().get(tool.name()),
                !tool.readOnly() ? Access.WRITES : isMadeUp(example) ? Access.READS_MADE_UP : Access.READS,
                example.failure() == null ? Origin.EXAMPLE : Origin.REFUSED_EXAMPLE);
        // Pact JVM sends an empty text for a value that the state does not give.
        boolean isListed = given != null && preamble.states().containsKey(given);
        Stream<StateUse> ofTheCaller = usesOfTheCaller(requireNonNull(tool.binding()), backend.identityHeaders())
                .filter(use -> !isListed || use.names().allMatch(preamble.givenBy(requireNonNull(given))::contains));
        Map<StateUse, String> fromState = new LinkedHashMap<>();
        for (ToolExample.StateValue value : example.fromState()) {
            List<String> path = value.path();
            JsonNode own = value.example();
            fromState.put(
                    useOf(example.routeOf(path.get(0)).orElseThrow(), path.subList(1, path.size()), value.name()),
                    own.isNumber() ? own.decimalValue().toPlainString() : own.asString());
        }
        return new Example(example, heading, fromState, ofTheCaller.toList());
    }

    private static Stream<StateUse> usesOfTheCaller(Binding binding, BackendContract.IdentityHeaders headers) {
        return Stream.of(
                        binding.callerFields().stream().map(route -> useOf(route, List.of(), route.source())),
                        Stream.ofNullable(headers.organizationId())
                                .map(name -> StateUse.of(Place.HEADER, List.of(name), StateUse.ORGANIZATION)),
                        Stream.ofNullable(headers.userId())
                                .map(name -> StateUse.of(Place.HEADER, List.of(name), StateUse.USER)))
                .flatMap(some -> some);
    }

    private static StateUse useOf(Binding.Route route, List<String> within, String name) {
        return route.place() == Place.WHOLE_BODY
                ? StateUse.of(Place.BODY_FIELD, within, name)
                : StateUse.of(
                        route.place(),
                        Stream.concat(Stream.of(route.name()), within.stream()).toList(),
                        name);
    }

    /** Whether it is still as an import drafted it, with an argument that no backend need know. */
    private static boolean isMadeUp(ToolExample example) {
        return example.description().equals(ToolDraft.EXAMPLE)
                && example.failure() == null
                && example.arguments().properties().stream().anyMatch(argument -> {
                    Schema schema = example.tool().input().properties().get(argument.getKey());
                    return schema != null
                            && !schema.keywords().has("enum")
                            && Sample.of(schema)
                                    .toString()
                                    .equals(argument.getValue().toString());
                });
    }
}
