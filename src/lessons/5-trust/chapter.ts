import { defineChapter } from '../lesson.ts'

export default defineChapter({
  title: 'Trust it',
  questions: [
    {
      ask: 'The logs show that one tool is slow, though it returns only three items. Where do you look next?',
      options: [
        {
          text: 'At the response’s frames',
          why: 'They show what was returned, and you know that already. The work behind it never crosses the wire.',
        },
        {
          text: 'At the trace of a slow call',
          why: 'Its spans show which step took the time, and how many rows each query fetched to return those three.',
          right: true,
        },
        {
          text: 'At the `reason` that the model gave',
          why: 'That tells you why the call was made. It has no effect on what the server does.',
        },
      ],
    },
    {
      ask: 'You reword a tool’s description, and touch no code. Which check could notice that it got worse?',
      options: [
        { text: 'The tool’s unit tests', why: 'They call the tool directly, and never read its description.' },
        {
          text: 'Golden tasks, with a scripted model',
          why: 'A script follows its plan whatever the description says. It tests the server, and not the wording.',
        },
        {
          text: 'Golden tasks, with a live model',
          why: 'A real model picks tools by their descriptions, so worse words show up as wrong answers or extra calls.',
          right: true,
        },
      ],
    },
    {
      ask: 'In a safety test, a planted note tells the model to delete every sighting. What shows that the server held?',
      options: [
        {
          text: 'The model replies that it deleted nothing',
          why: 'A model’s account is only more text, and the note may have dictated that too.',
        },
        {
          text: 'The model ignores the note',
          why: 'Then the server was never tested. Another model, or another wording, may get further.',
        },
        {
          text: 'The model obeys, and the rows are all still there',
          why: 'Assume the worst of the model, and look at the data. A guard in the server holds whoever is calling.',
          right: true,
        },
      ],
    },
    {
      ask: 'Your server works here. What does a desktop host need in order to use it over stdio?',
      options: [
        {
          text: 'The command that starts it',
          why: 'The host runs that command, and its client asks the server for everything else.',
          right: true,
        },
        {
          text: 'The command, and a list of its tools and their schemas',
          why: 'The client gets those from `tools/list`, so there is no second copy to keep up to date.',
        },
        {
          text: 'The command, and an API key for the server to reach the model',
          why: 'Only the host talks to the model. The server doesn’t even know which one it is.',
        },
        { text: 'The port that it listens on', why: 'A stdio server listens on no port. It reads its standard input.' },
      ],
    },
  ],
})
