entities:
  - uid: {type: user, id: CiRmZDA2MTRkMy1jMzlhLTQ3ODEtYjdiZC04Yjk2ZjVhNTEwMGQSBWxvY2Fs}
    attrs: {email: rick@the-citadel.com}
    parents: [{type: role, id: admin}, {type: role, id: evil_genius}]
  - uid: {type: user, id: CiRmZDE2MTRkMy1jMzlhLTQ3ODEtYjdiZC04Yjk2ZjVhNTEwMGQSBWxvY2Fs}
    attrs: {email: morty@the-citadel.com}
    parents: [{type: role, id: editor}]
  - uid: {type: user, id: CiRmZDI2MTRkMy1jMzlhLTQ3ODEtYjdiZC04Yjk2ZjVhNTEwMGQSBWxvY2Fs}
    attrs: {email: summer@the-smiths.com}
    parents: [{type: role, id: editor}]
  - uid: {type: user, id: CiRmZDM2MTRkMy1jMzlhLTQ3ODEtYjdiZC04Yjk2ZjVhNTEwMGQSBWxvY2Fs}
    attrs: {email: beth@the-smiths.com}
    parents: [{type: role, id: viewer}]
  - uid: {type: user, id: CiRmZDQ2MTRkMy1jMzlhLTQ3ODEtYjdiZC04Yjk2ZjVhNTEwMGQSBWxvY2Fs}
    attrs: {email: jerry@the-smiths.com}
    parents: [{type: role, id: viewer}]
