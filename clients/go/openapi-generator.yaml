generatorName: go
additionalProperties:
  packageName: palace
  withGoMod: false
  # Pick a move's or an event's model by its `type`. An unknown type then leaves all models nil.
  useOneOfDiscriminatorLookup: true
  # Replies may gain fields.
  disallowAdditionalPropertiesIfNotPresent: false
  # Several enums share a value.
  enumClassPrefix: true
globalProperties:
  apiTests: false
# The generator names the constructor of `Game` `NewGame`, so these models need other names.
modelNameMappings:
  NewGame: GameRequest
  NewInvitation: InvitationRequest
  NewPlayer: PlayerRequest
  NewSeat: SeatRequest
  NewToken: TokenRequest
