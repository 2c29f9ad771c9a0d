package dev.chartermcp.embedded.ignitionrag.expressions;

import static java.util.Objects.requireNonNull;

import dev.cel.bundle.CelBuilder;
import dev.cel.checker.CelStandardDeclarations;
import dev.cel.common.CelFunctionDecl;
import dev.cel.common.CelOverloadDecl;
import dev.cel.common.types.CelType;
import dev.cel.common.types.SimpleType;
import dev.cel.runtime.CelFunctionBinding;
import dev.cel.runtime.CelStandardFunctions;
import dev.chartermcp.embedded.ignitionrag.engine.NodeFailure;
import java.math.BigDecimal;
import java.math.MathContext;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.BinaryOperator;

/** Decimal arithmetic in place of CEL's own, which truncates 3 / 4 and refuses 10 * 1.2. JSON has one kind of number. */
final class Arithmetic {
    private static final MathContext DIGITS = MathContext.DECIMAL128;
    private static final Map<String, BinaryOperator<BigDecimal>> OPERATORS = Map.of(
            "_+_", (left, right) -> left.add(right, DIGITS),
            "_-_", (left, right) -> left.subtract(right, DIGITS),
            "_*_", (left, right) -> left.multiply(right, DIGITS),
            "_/_", (left, right) -> left.divide(right, DIGITS),
            "_%_", (left, right) -> left.remainder(right, DIGITS));
    private static final Map<CelType, Class<? extends Number>> KINDS =
            Map.of(SimpleType.INT, Long.class, SimpleType.DOUBLE, Double.class);

    private Arithmetic() {}

    static void addTo(CelBuilder builder) {
        builder.setStandardDeclarations(CelStandardDeclarations.newBuilder()
                        .filterFunctions((function, overload) -> !replaced(overload.toString()))
                        .build())
                .setStandardFunctions(CelStandardFunctions.newBuilder()
                        .filterFunctions((function, overload) -> !replaced(overload.toString()))
                        .build());
        OPERATORS.keySet().forEach(operator -> {
            List<CelFunctionBinding> bindings = new ArrayList<>();
            KINDS.forEach((leftType, left) -> KINDS.forEach((rightType, right) -> {
                String id = leftType.name() + operator + rightType.name();
                builder.addFunctionDeclarations(CelFunctionDecl.newFunctionDeclaration(
                        operator, CelOverloadDecl.newGlobalOverload(id, SimpleType.DYN, leftType, rightType)));
                bindings.add(
                        CelFunctionBinding.from(id, left, right, (first, second) -> apply(operator, first, second)));
            }));
            builder.addFunctionBindings(CelFunctionBinding.fromOverloads(operator, bindings));
        });
    }

    /** A long if the number is whole and fits one, so that 2.0 can be an index, and otherwise a double. */
    static Number number(BigDecimal value) {
        try {
            return value.longValueExact();
        } catch (ArithmeticException fractionalOrHuge) {
            return value.doubleValue();
        }
    }

    private static boolean replaced(String overload) {
        return overload.matches("(ADD|SUBTRACT|MULTIPLY|DIVIDE|MODULO)_(U?INT64|DOUBLE)");
    }

    private static Number apply(String operator, Number left, Number right) {
        try {
            return number(requireNonNull(OPERATORS.get(operator))
                    .apply(new BigDecimal(left.toString()), new BigDecimal(right.toString())));
        } catch (ArithmeticException | NumberFormatException undefined) {
            throw NodeFailure.because(
                    "EXPRESSION_FAILED", "The expression divides by zero, or a number in it is too large.");
        }
    }
}
