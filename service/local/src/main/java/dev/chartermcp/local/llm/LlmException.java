package dev.chartermcp.local.llm;

/** A model gave no usable answer. The message says what to do about it and never holds a key. */
public final class LlmException extends RuntimeException {
    private final int status;
    private final String code;

    LlmException(int status, String code, String message) {
        super(message);
        this.status = status;
        this.code = code;
    }

    public static LlmException notConfigured() {
        return new LlmException(
                422,
                "LLM_NOT_CONFIGURED",
                "This needs a language model, and none is configured. Restart Charter with LLM_BASE_URL set to an"
                        + " OpenAI-compatible endpoint (such as http://localhost:11434/v1), LLM_MODEL and, if the"
                        + " endpoint needs one, LLM_API_KEY.");
    }

    /** The model answered, but not as it was asked to. */
    public static LlmException badAnswer(String message) {
        return new LlmException(424, "LLM_BAD_ANSWER", message);
    }

    /** The HTTP status with which a backend reports this. Never a 5xx: the backend itself is well. */
    public int status() {
        return status;
    }

    public String code() {
        return code;
    }
}
