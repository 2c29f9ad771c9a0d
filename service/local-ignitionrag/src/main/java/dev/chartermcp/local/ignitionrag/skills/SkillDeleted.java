package dev.chartermcp.local.ignitionrag.skills;

/** Published inside the transaction that deletes a skill. */
public record SkillDeleted(String organizationId, String id) {}
