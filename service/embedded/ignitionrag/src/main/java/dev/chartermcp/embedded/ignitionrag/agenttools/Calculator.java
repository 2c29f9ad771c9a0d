package dev.chartermcp.embedded.ignitionrag.agenttools;

import dev.chartermcp.embedded.ApiException;
import java.math.BigDecimal;
import java.math.MathContext;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.regex.Pattern;

/** Decimal arithmetic to 34 digits. Every intermediate value is bounded, so no expression can take long. */
final class Calculator {
    private static final int MAX_LENGTH = 500;
    private static final int MAX_EXPONENT = 1000;
    private static final MathContext DIGITS = MathContext.DECIMAL128;
    private static final Pattern NUMBER = Pattern.compile("(\\d+\\.?\\d*|\\.\\d+)([eE][-+]?\\d+)?");
    private static final Pattern TOKEN = Pattern.compile(NUMBER.pattern() + "|\\S");

    private final Deque<String> tokens = new ArrayDeque<>();

    private Calculator(String expression) {
        TOKEN.matcher(expression.replace("**", "^")).results().forEach(token -> tokens.add(token.group()));
    }

    static String evaluate(String expression) {
        if (expression.length() > MAX_LENGTH) {
            throw refusal("it is longer than " + MAX_LENGTH + " characters");
        }
        try {
            Calculator calculator = new Calculator(expression);
            BigDecimal value = calculator.sum().stripTrailingZeros();
            if (!calculator.tokens.isEmpty()) {
                throw calculator.expected("an operator");
            }
            return Math.abs(value.scale()) <= DIGITS.getPrecision() ? value.toPlainString() : value.toString();
        } catch (ArithmeticException | NumberFormatException undefined) {
            throw refusal("it divides by zero, has no real value or is too large");
        }
    }

    private BigDecimal sum() {
        BigDecimal value = product();
        while (true) {
            if (take("+")) {
                value = bounded(value.add(product(), DIGITS));
            } else if (take("-")) {
                value = bounded(value.subtract(product(), DIGITS));
            } else {
                return value;
            }
        }
    }

    private BigDecimal product() {
        BigDecimal value = signed();
        while (true) {
            if (take("*")) {
                value = bounded(value.multiply(signed(), DIGITS));
            } else if (take("/")) {
                value = bounded(value.divide(signed(), DIGITS));
            } else if (take("%")) {
                value = bounded(value.remainder(signed(), DIGITS));
            } else {
                return value;
            }
        }
    }

    private BigDecimal signed() {
        if (take("-")) {
            return signed().negate();
        }
        BigDecimal base = operand();
        return take("^") ? bounded(power(base, signed())) : base;
    }

    private BigDecimal operand() {
        if (take("(")) {
            BigDecimal value = sum();
            if (!take(")")) {
                throw expected("a closing bracket");
            }
            return value;
        }
        if (tokens.isEmpty() || !NUMBER.matcher(tokens.getFirst()).matches()) {
            throw expected("a number");
        }
        return bounded(new BigDecimal(tokens.removeFirst(), DIGITS));
    }

    private static BigDecimal power(BigDecimal base, BigDecimal exponent) {
        return exponent.stripTrailingZeros().scale() <= 0
                ? base.pow(exponent.intValueExact(), DIGITS)
                : BigDecimal.valueOf(Math.pow(base.doubleValue(), exponent.doubleValue()));
    }

    private static BigDecimal bounded(BigDecimal value) {
        if (Math.abs((long) value.precision() - value.scale()) > MAX_EXPONENT) {
            throw refusal("a value in it is too large or too small");
        }
        return value;
    }

    private boolean take(String token) {
        return token.equals(tokens.peekFirst()) && tokens.remove(token);
    }

    private ApiException expected(String what) {
        return refusal(what + " is missing " + (tokens.isEmpty() ? "at the end" : "before " + tokens.getFirst()));
    }

    private static ApiException refusal(String reason) {
        return ApiException.invalid("The expression cannot be worked out: " + reason + ".");
    }
}
