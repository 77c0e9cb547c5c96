/** Model-written: the start of a public trace's prompt, and the same request in other words. */
export const PARAPHRASES = [
  ["Can you please book a flight", "I'd like a plane ticket booked from New York to Los Angeles, please."],
  ["Create a metaphor", "Come up with a metaphor that describes feeling sad."],
  ["Hey, can you tell me the current stock", "What is Apple's share price right now?"],
  ["Hi, I need a QR code", "Could you generate a QR code that points to my site?"],
  ["Hi, I need to calculate my BMI", "What's my BMI if I am 1.75 m tall and 70 kg?"],
  ["Hi, I need to convert 500 USD", "How many euros would I get for 500 US dollars?"],
  ["Hi, I need to know the distance", "How far is it from New York to Los Angeles?"],
  ["Hi, I was born on", "My date of birth is 1990-05-15. What is my age now?"],
  ["I need to create a new event", "Please add a new event to my calendar."],
  ["I need to create a note", "Write down a note for tomorrow's meeting."],
  ["I saw a jacket", "A $200 jacket is discounted by 15%. What is the final price?"],
  ["I want to listen to some music", "Put on a rock song from Queen for me."],
  ["Write a definition of", "Define the word Photoshop."],
  [
    "I need to calculate the area of a rectangle",
    "What's the area of a rectangle 5 units long and 3 units wide?",
  ],
  ["Can you tell me about the movie with ID", "Give me the details of film ID 12345."],
  ["I have some chicken, broccoli", "Suggest a dish I can cook with broccoli, cheese and chicken."],
  [
    "Hi, I would like to know the latest news",
    "What are today's New York headlines in sports and technology?",
  ],
  ["Hi, I need to calculate 20%", "What is 20 percent of 500?"],
  ["I need to create a new todo", "Add a new item to my todo list."],
  ["Hi, I need a new password. Can you generate a random", "Please make up a random password for me."],
];
