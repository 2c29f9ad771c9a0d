package dev.chartermcp.embedded.ignitionrag.expressions;

import dev.cel.bundle.Cel;
import dev.cel.bundle.CelBuilder;
import dev.cel.bundle.CelFactory;
import dev.cel.common.CelAbstractSyntaxTree;
import dev.cel.common.CelOptions;
import dev.cel.common.CelValidationException;
import dev.cel.common.navigation.CelNavigableAst;
import dev.cel.common.types.SimpleType;
import dev.cel.common.values.NullValue;
import dev.cel.extensions.CelExtensions;
import dev.cel.extensions.CelStringExtensions;
import dev.cel.extensions.CelStringExtensions.Function;
import dev.cel.parser.CelStandardMacro;
import dev.cel.runtime.CelEvaluationException;
import dev.cel.runtime.CelRuntime;
import dev.chartermcp.embedded.ApiException;
import dev.chartermcp.embedded.ignitionrag.engine.NodeFailure;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CancellationException;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.springframework.core.NestedExceptionUtils;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** A CEL expression that gives true or false. */
public final class Condition {
    private static final List<String> NAMES = List.of("value", "input", "vars", "item", "index");

    /** Not the whole library: replace and join can make a short expression fill the memory. */
    private static final CelStringExtensions STRINGS = CelExtensions.strings(
            Function.LOWER_ASCII, Function.UPPER_ASCII, Function.TRIM, Function.INDEX_OF, Function.SUBSTRING);

    private static final int MAX_ADDITIONS = 6;
    private static final Cel CEL = environment();

    private final CelRuntime.Program program;

    /** Throws an {@link ApiException} if the expression is malformed. */
    public Condition(String expression) {
        try {
            CelAbstractSyntaxTree tree = CEL.compile(expression).getAst();
            refuseGrowth(tree);
            program = CEL.createProgram(tree);
        } catch (CelValidationException | CelEvaluationException malformed) {
            throw NodeFailure.because(
                    "INVALID_EXPRESSION",
                    "The expression is not valid CEL. It can read %s. %s"
                            .formatted(String.join(", ", NAMES), malformed.getMessage()));
        }
    }

    public boolean holds(ObjectNode scope) {
        return holds(fields(scope));
    }

    /** The items for which the expression holds, tested only as far as the stream is read. */
    public Stream<JsonNode> filter(List<JsonNode> items, ObjectNode scope) {
        Map<String, Object> bindings = fields(scope.retain(NAMES));
        return IntStream.range(0, items.size())
                .filter(index -> {
                    bindings.put("item", convert(items.get(index)));
                    bindings.put("index", (long) index);
                    return holds(bindings);
                })
                .mapToObj(items::get);
    }

    private boolean holds(Map<String, Object> bindings) {
        if (Thread.currentThread().isInterrupted()) {
            throw new CancellationException();
        }
        try {
            if (program.eval(bindings) instanceof Boolean result) {
                return result;
            }
            throw NodeFailure.because("EXPRESSION_FAILED", "The expression gave neither true nor false.");
        } catch (CelEvaluationException failure) {
            if (NestedExceptionUtils.getRootCause(failure) instanceof ApiException arithmetic) {
                throw arithmetic;
            }
            throw NodeFailure.because(
                    "EXPRESSION_FAILED",
                    "The expression failed: %s Use has(value.field) for a field that may be absent."
                            .formatted(failure.getMessage()));
        }
    }

    /** CEL has no memory limit, and each + can double a string or a list. The map macro is left out for that reason too. */
    private static void refuseGrowth(CelAbstractSyntaxTree tree) {
        long additions = CelNavigableAst.fromAst(tree)
                .getRoot()
                .allNodes()
                .filter(node -> node.expr().callOrDefault().function().equals("_+_"))
                .count();
        if (additions > MAX_ADDITIONS) {
            throw NodeFailure.because(
                    "INVALID_EXPRESSION",
                    "The expression has more than %d additions. Work the value out in a transform.code node first."
                            .formatted(MAX_ADDITIONS));
        }
    }

    /** CEL reads plain Java collections, with longs and doubles for numbers. */
    private static Object convert(JsonNode json) {
        return switch (json.getNodeType()) {
            case OBJECT -> fields(json);
            case ARRAY -> json.valueStream().map(Condition::convert).toList();
            case STRING -> json.stringValue();
            case BOOLEAN -> json.booleanValue();
            case NUMBER -> Arithmetic.number(json.decimalValue());
            default -> NullValue.NULL_VALUE;
        };
    }

    private static Map<String, Object> fields(JsonNode object) {
        Map<String, Object> fields = new LinkedHashMap<>();
        object.forEachEntry((name, value) -> fields.put(name, convert(value)));
        return fields;
    }

    private static Cel environment() {
        CelBuilder builder = CelFactory.plannerCelBuilder()
                .setOptions(CelOptions.current()
                        .enableHeterogeneousNumericComparisons(true)
                        .comprehensionMaxIterations(100_000)
                        .maxRegexProgramSize(10_000)
                        .build())
                .setStandardMacros(
                        CelStandardMacro.HAS,
                        CelStandardMacro.ALL,
                        CelStandardMacro.EXISTS,
                        CelStandardMacro.EXISTS_ONE,
                        CelStandardMacro.FILTER)
                .addCompilerLibraries(STRINGS)
                .addRuntimeLibraries(STRINGS)
                .setResultType(SimpleType.BOOL);
        Arithmetic.addTo(builder);
        NAMES.forEach(name -> builder.addVar(name, SimpleType.DYN));
        return builder.build();
    }
}
